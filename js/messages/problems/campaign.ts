// The errors and notices of lists, plans and follow-up.

import type { Sentences } from "./sentences.js";

export const campaign: Sentences = {
  en: {
    "no-id": "The file has no ID column, so the do-not-contact list cannot be matched.",
  },
  zh: {
    "blank-values": "有 {count} 位客户的“{column}”为空，按平均价值计算。",
    "no-id": "文件没有编号列，无法匹配免打扰名单。",
    "no-match": "名单上的客户都不在结果文件中。请确认两个文件的“{column}”是同一种编号。",
    "not-a-list": "这不是 Propensity 生成的名单：它需要“probability”列，且每行都是 0 到 1 之间的数。",
    "not-numbers": "“{column}”不是数字列，不能作为客户的价值。",
    "unmatched-ids": "名单上有 {count} 位客户没有结果，未计入这些数字。如果他们是因为流失才缺失的，这些数字就偏低。",
  },
};
