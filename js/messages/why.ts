// The words of drivers, segments and one customer's reasons.

import { type Count, catalogue } from "./locale.js";

export const whyWords = catalogue(
  {
    by: (column: string) => `Hit rate by ${column}`,
    figures: "Show the figures",
    headings: { hits: "Hits", share: "Share", rate: "Hit rate", range: "Likely range" },
    segments: "Which groups stand out?",
    segmentsLead: "Customers in the training file whose hit rate is far from the average.",
    group: "Group",
    is: (column: string, values: string[]) => `${column} is ${values.join(" or ")}`,
    and: ", and ",
    atLeast: (value: string) => `at least ${value}`,
    atMost: (value: string) => `at most ${value}`,
    daysAgo: (days: string, last: Count) => `${days} ${last("day", "days")} ago`,
    ageOf: (column: string) => `${column} (days ago)`,
    blank: "blank",
    filled: "not blank",
    rest: "other",
    yes: "yes",
    no: "no",
  },
  {
    by: (column) => `按“${column}”的命中率`,
    figures: "查看数据",
    headings: { hits: "命中数", share: "占比", rate: "命中率", range: "可能范围" },
    segments: "哪些客户群最突出？",
    segmentsLead: "训练文件中命中率远离平均水平的客户群。",
    group: "客户群",
    is: (column, values) => `${column}：${values.join("或")}`,
    and: "，且 ",
    atLeast: (value) => `不低于 ${value}`,
    atMost: (value) => `不超过 ${value}`,
    daysAgo: (days) => `${days} 天前`,
    ageOf: (column) => `${column}（距今天数）`,
    blank: "空白",
    filled: "非空白",
    rest: "其他",
    yes: "是",
    no: "否",
  },
);
