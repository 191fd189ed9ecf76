// The errors and notices of the question and the screening of columns.

import type { Sentences } from "./sentences.js";

export const question: Sentences = {
  en: {
    "outcome-many-values": "“{column}” has {count} values. Choose those that count as a hit, or another column.",
  },
  zh: {
    "blank-outcomes": "有 {count} 行的“{column}”为空。这些行会被评分，但不用于学习。",
    "copied-rows": "有 {count} 行与其他行重复。测试时重复的行被放在一起，以免高估模型。",
    leak: "已排除“{column}”：仅凭这一列就几乎能确定结果（AUC {auc}），它很可能是事后记录的。只有事先可知时才应保留。",
    "leak-blank":
      "已排除“{column}”：它在 {count} 行中为空，而这些行都是命中，很可能是事后清空的。只有事先可知时才应保留。",
    "leak-filled":
      "已排除“{column}”：它在 {count} 行中有值，而这些行都是命中，很可能是事后填写的。只有事先可知时才应保留。",
    "no-features": "没有可用于预测的列：所有列都是编号、自由文本、常量或已被排除。请添加描述客户的列。",
    "only-leaks": "没有可用于预测的列：{columns} 泄露了结果。请添加其他列；如果它们事先可知，也可以保留。",
    "outcome-blank": "结果列“{column}”每一行都是空的。请使用结果已知的文件训练。",
    "outcome-many-values": "“{column}”有 {count} 个取值：{values}。请选择哪些算作命中，或换一列。",
    "outcome-no-contrast": "“{column}”必须有的取值算命中，有的不算。它的取值是 {values}。",
    "outcome-one-value":
      "结果列“{column}”只有一个取值“{value}”。模型需要两种结果的客户才能学习；如果空白表示“否”，请填上。",
    "repeated-customers": "按“{column}”来看，同一客户出现在多行。测试时每位客户的行被放在一起，该列不用于预测。",
    "suspicious-column": "仅凭“{column}”就能异常准确地预测结果（AUC {auc}）。请确认它在结果发生前可知，否则请排除。",
    "suspicious-step":
      "所有命中的“{column}”都是“{value}”，其他客户则很少如此，它可能是通往结果的一个环节。请确认它事先可知，否则请排除。",
    "suspicious-value":
      "“{column}”为“{value}”的客户全部命中，占所有命中的 {share}。请确认它在结果发生前可知，否则请排除。",
    "unknown-positive": "结果列“{column}”中没有“{value}”。它的取值是 {values}。",
  },
};
