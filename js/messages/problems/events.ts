// The errors and notices of event logs.

import type { Sentences } from "./sentences.js";

export const events: Sentences = {
  en: {},
  zh: {
    "log-ends-early": "日志止于 {last}，远早于 {value}，因此每位客户都显得比实际沉寂。请使用最新的日志，或更早的日期。",
    "log-lacks-columns": "日志“{value}”缺少 {count} 列：{columns}，因此没有用它们计算任何内容。",
    "no-attributes": "有 {count} 位客户不在属性表中，他们的这些列为空。",
    "no-events": "日志“{value}”中没有一行同时含有日期和第一份日志里的客户。请确认“{column}”是它的客户编号。",
    "nobody-at-risk": "截至 {value}，没有活跃或即将续约的客户。日志从 {first} 到 {last}：请检查日期和规则。",
    "not-dates": "“{column}”不是日期列：其中有“{value}”。请选择记录每个事件日期的列。",
    "repeated-attributes": "客户“{value}”在属性表中有多行不同的记录。请每位客户只保留一行，或把它作为日志。",
    "unusable-events": "日志“{value}”中有 {count} 行缺少客户或日期，已略去。",
    "window-past-end":
      "要判断截至 {value} 谁已流失，需要从那天到 {needed} 的日志，但日志只从 {first} 到 {last}。请选择不晚于 {latest} 的日期，或缩短期限。",
  },
};
