// The words of one customer's reasons and what-if.

import { type Count, catalogue } from "../../js/messages/locale.js";

export const customerWords = catalogue(
  {
    title: (id: string) => `Why this score for ${id}?`,
    probability: "Probability",
    changed: "With your changes",
    reasons: "Reasons",
    headings: ["Column", "Value", "Points"],
    average: "The average customer",
    others: "All other columns",
    total: "This customer's score",
    points: "Points are log-odds: each 0.7 doubles the odds of a hit.",
    final: (listed: string) =>
      `These figures are the final model's. The list shows ${listed}, from a model that had not seen this customer.`,
    neighbours: (count: Count, rate: string) =>
      `Of the ${count("most similar past customer", "# most similar past customers")}, ${rate} were hits.`,
    whatIf: "What if…",
    whatIfHelp:
      "Change a value to see how the model responds. That shows a pattern, not what a real change would cause.",
    reset: "Undo changes",
    close: "Close",
  },
  {
    title: (id) => `${id} 为何得到这个分数？`,
    probability: "概率",
    changed: "修改之后",
    reasons: "原因",
    headings: ["列", "取值", "分值"],
    average: "平均客户",
    others: "其余各列",
    total: "这位客户的得分",
    points: "分值是对数几率：每增加 0.7，命中的几率翻一倍。",
    final: (listed) => `这些数字来自最终模型。名单上的 ${listed} 来自没见过这位客户的模型。`,
    neighbours: (count, rate) => `最相似的 ${count("#")} 位过往客户中，${rate} 是命中。`,
    whatIf: "假如……",
    whatIfHelp: "修改取值，看看模型如何反应。这反映的是规律，不代表真实改变的效果。",
    reset: "撤销修改",
    close: "关闭",
  },
);
