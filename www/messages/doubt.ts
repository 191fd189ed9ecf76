// The words of the question about a column that may have been written after the outcome.

import { catalogue } from "../../js/messages/locale.js";

export const doubtWords = catalogue(
  {
    title: "Was this known beforehand?",
    lead: (column: string, outcome: string) =>
      `The model leans heavily on “${column}”. If its values were written or changed once “${outcome}” was settled, the model only looks good, and will fail on today's customers.`,
    with: (column: string) => `With “${column}”`,
    without: (columns: string[]) => `Without “${columns.join("” and “")}”`,
    figures: (hitRate: string, auc: string) => `${hitRate}. AUC ${auc}`,
    yes: "Yes, keep it",
    no: "No, train without it",
    unsure: "If you are not sure, train without it.",
  },
  {
    title: "这一列事先可知吗？",
    lead: (column, outcome) =>
      `模型非常依赖“${column}”。如果它的值是在“${outcome}”确定之后才填写或改动的，模型只是看起来好，用在当前客户上就会失效。`,
    with: (column) => `使用“${column}”`,
    without: (columns) => `不用“${columns.join("”和“")}”`,
    figures: (hitRate, auc) => `${hitRate}；AUC ${auc}`,
    yes: "是，保留此列",
    no: "否，排除后重新训练",
    unsure: "如果不确定，请排除后重新训练。",
  },
);
