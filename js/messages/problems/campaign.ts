// The errors and notices of lists, plans and follow-up.

import type { Sentences } from "./sentences.js";

export const campaign: Sentences = {
  en: {
    "needs-absent":
      "The outcomes do not show what it means to be missing from them. What does such a listed customer count as?",
    "needs-eligibility":
      "The model is only for customers with certain values of “{column}”, which this file lacks. Score a file that has it, or confirm that everyone here is eligible.",
    "needs-id": "The model knew customers by “{column}”, which this file lacks. Which column identifies them?",
    "needs-outcome": "Which column of the outcomes tells what each customer did?",
    "needs-outcome-date": "To count only some days, choose the column that dates the outcomes.",
    "needs-outcome-id": "In the outcomes, each of {known} could be the customer's ID. Which is it?",
    "needs-positive": "The outcome “{column}” has the values {values}. Which count as a hit?",
    "needs-sheets": "The outcomes have the sheets {known}, and no outcome column. Which sheets hold the hits?",
    "no-id": "The file has no ID column, so the do-not-contact list cannot be matched.",
    "suppress-unclear": "In “{source}”, each of {known} could be the customer's ID. Choose which to match.",
    "suppress-unlike":
      "“{source}” would remove nobody: it has nothing like the customers' {known}. Choose which columns to match, or remove the file.",
  },
  zh: {
    "blank-values": "有 {count} 位客户的“{column}”为空，按平均价值计算。",
    "control-too-small":
      "最佳名单的对照组只有 {count} 位客户，多半无法显示出 {share} 的成功率。请扩大对照组，或把几次活动合并分析。",
    "listed-twice": "名单中有 {count} 行是重复的客户。每位客户只计一次；只要有一行标为联系，就算作已联系。",
    "needs-absent": "结果文件看不出“不在其中”意味着什么。不在文件中的名单客户应算作什么？",
    "needs-eligibility":
      "模型只适用于“{column}”为特定取值的客户，而这个文件没有该列。请改用含有该列的文件，或确认这里的客户都符合条件。",
    "needs-id": "模型用“{column}”识别客户，而这个文件没有该列。哪一列是客户的编号？",
    "needs-outcome": "结果文件中的哪一列说明了每位客户的结果？",
    "needs-outcome-date": "若只统计某段日期，请选择结果文件中的日期列。",
    "needs-outcome-id": "结果文件中的 {known} 都可能是客户编号。哪一列才是？",
    "needs-positive": "结果列“{column}”的取值有 {values}。哪些算作命中？",
    "needs-sheets": "结果文件有工作表 {known}，但没有结果列。哪些工作表里是命中的客户？",
    "no-id": "文件没有编号列，无法匹配免打扰名单。",
    "no-match": "名单上的客户都不在结果文件中。请确认两个文件的“{column}”是同一种编号。",
    "no-window":
      "按“{column}”，从 {from} 到 {to} 的每一行都已计入。如果活动开始得更晚，请填写开始日期，否则之前的结果也会算在内。",
    "nobody-found": "名单上的客户都不在结果文件中，因此没有人算作命中。请确认文件无误。",
    "not-a-list": "这不是 Propensity 生成的名单：它需要“probability”列，且每行都是 0 到 1 之间的数。",
    "not-numbers": "“{column}”不是数字列，不能作为金额。",
    "only-hits": "结果文件被视为只含命中的客户，因此不在其中的 {count} 位名单客户算作未命中。",
    "row-numbers": "“{column}”只是文件的行号，不能与客户编号对应。请选择在两个文件中都能识别客户的列。",
    "sheets-joined": "工作表 {known} 已合并读取。",
    "stale-customers": "有 {count} 位客户在最新的“{column}”没有记录，按较早的记录排序。请确认他们仍是客户。",
    "suppress-empty": "“{source}”里什么都没有，连表头也没有，可能是导出失败了。请重新导出，或不使用它。",
    "suppress-flag":
      "“{source}”中的所有人都已排除，不论“{column}”列写的是什么。如果其中有人可以联系，请从文件中删去他们的行。",
    "suppress-none": "“{source}”中没有人在这些客户之列，因此没有排除任何人。请确认文件无误。",
    "suppress-sheet-unused": "“{source}”的工作表“{value}”中没有与客户标识相似的内容，因此没有排除任何人。",
    "suppress-unclear": "“{source}”中的 {known} 都可能是客户编号。请选择要匹配的列。",
    "suppress-unlike":
      "“{source}”中没有与客户的 {known} 相似的内容，无法排除任何人。请选择要匹配的列，或移除这个文件。",
    "undated-outcomes": "有 {count} 条命中记录的“{column}”没有日期，未计入。",
    "undated-repeats": "“{column}”的某些值有多行，且没有日期可以排出先后。名单取每位客户在文件中的最后一行。",
    "unmatched-ids": "名单上有 {count} 位客户没有结果，未计入这些数字。如果他们是因为流失才缺失的，这些数字就偏低。",
  },
};
