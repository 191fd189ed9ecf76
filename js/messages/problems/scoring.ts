// The errors and notices of scoring and SQL.

import type { Sentences } from "./sentences.js";

export const scoring: Sentences = {
  en: {},
  zh: {
    "cannot-export": "这类模型（{value}）无法写成 SQL。请直接用 Propensity 评分，或用默认算法在普通列上训练。",
    "drift-blanks": "“{column}”有 {count} 行为空，占本文件的 {now}，而训练时为 {before}。请检查导出过程。",
    "drift-mix": "“{column}”的构成变了：“{value}”在训练时占客户的 {before}，现在占 {now}。概率可能不那么准确。",
    "drift-shifted":
      "“{column}”的取值发生了偏移：{share} 分位数在训练时约为 {before}，现在是 {now}。概率可能不那么准确。",
    "drift-units": "“{column}”的取值约为训练时的 {factor} 倍，像是单位变了。请换算回去，否则评分会出错。",
    "missing-column": "文件缺少模型所需的 {count} 列：{columns}。请按与训练文件相同的列导出。",
    "new-category": "“{column}”中有 {count} 行的取值在训练时很少或从未出现，例如“{value}”。它们按罕见取值评分。",
  },
};
