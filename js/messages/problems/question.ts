// The errors and notices of the question and the screening of columns.

import type { Sentences } from "./sentences.js";

export const question: Sentences = {
  en: {
    "outcome-many-values":
      "“{column}” has {count|# value|# values}. Choose those that count as a hit, or another column.",
    "needs-date": "What is the date of this data? “{column}” does not show it, and the scores depend on it.",
  },
  zh: {
    "needs-date": "这份数据的日期是哪一天？从“{column}”看不出来，而评分取决于它。请给出导出当天的日期（{option}）。",
    "nobody-eligible": "没有结果已知的客户符合“{option}”的条件。请对照文件核对其中的取值。",
    "leak-later":
      "已排除“{column}”：它反映了 {date} 之后才发生的事件，因此是事后导出的。只有它是当天的取值时才应保留。",
    "leak-pair":
      "已排除“{column}”：除命中的客户外，它都与“{other}”同步，两列合起来就能看出谁已离开、何时离开。只有两列都事先可知时才应同时保留。",
    "leak-score":
      "已排除“{column}”：它像是先前模型的评分（AUC {auc}），可能正是用这些结果拟合的。只有它是事先算出的才应保留。",
    "leak-value": "已排除“{column}”：取值为“{value}”的客户结果几乎相同，它很可能是事后修改的。只有事先可知时才应保留。",
    "blank-outcomes": "有 {count} 行的“{column}”为空。这些行会被评分，但不用于学习。",
    "copied-rows": "有 {count} 行与其他行重复。测试时重复的行被放在一起，以免高估模型。",
    leak: "已排除“{column}”：仅凭这一列就几乎能确定结果（AUC {auc}），它很可能是事后记录的。只有事先可知时才应保留。",
    "leak-blank":
      "已排除“{column}”：它在 {count} 行中为空或为零，而这些行的结果几乎相同，很可能是事后清空的。只有事先可知时才应保留。",
    "leak-filled":
      "已排除“{column}”：它在 {count} 行中有值，而这些行的结果几乎相同，很可能是事后填写的。只有事先可知时才应保留。",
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
