// The errors and notices of reading files.

import type { Sentences } from "./sentences.js";

export const reading: Sentences = {
  en: {},
  zh: {
    "ambiguous-date": "无法判断“{column}”中年、月、日的顺序：“{value}”被读作 {reading}。如有误，请选择日期顺序。",
    "ambiguous-number":
      "无法判断“{column}”中的符号是小数点还是千位分隔符：“{value}”被读作 {reading}。如有误，请选择小数点。",
    "damaged-archive": "这个压缩文件不完整或已损坏。请重新下载或导出。",
    "damaged-text": "部分字符不是有效的 {encoding} 编码，显示为“�”。如果文字有误，请换一种编码。",
    "empty-file": "文件是空的。请重新导出，每位客户一行。",
    "file-changed": "无法读取文件：选择之后它被修改、移动或锁定了。请重新选择。",
    "filtered-rows": "这个工作表的筛选隐藏了 {count} 行，它们已和其他行一起读入。请选择保留还是略去隐藏的行。",
    "footer-row": "第 {row} 行被视为合计或脚注，已略去：“{value}”。",
    "mixed-currencies":
      "“{column}”中的金额使用了不同的货币，例如“{value}”和“{other}”，且未作换算。请先换算成同一种货币，再比较或求和。",
    "needs-workbooks": "这个版本只能读取分隔文本。",
    "no-rows": "文件只有列名，没有数据。请重新导出，每位客户一行。",
    "not-a-table": "这个文件是{what}，不是表格。请将客户数据导出为 CSV 或 Excel 工作簿。",
    "ragged-row":
      "第 {row} 行有 {cells} 个单元格，其他行有 {expected} 个，数据可能错位：“{value}”。请修正该行，或跳过这类行。",
    "repeated-header": "列名在第 {rows} 行再次出现，这些行已略去。",
    "rounded-ids":
      "“{column}”中有被电子表格四舍五入的编号，例如“{value}”，不同客户可能因此同号。请把该列设为文本后重新导出。",
    "row-labels":
      "第 {row} 行的列名比其他行的单元格少一个，因此各行的第一格被当作行标签。如果缺的是别的列名，请补上后重试。",
    "several-files": "这个压缩包里有多个文件：{known}。请解压后选择其中一个，或把它的名字指定为要读取的工作表。",
    "sheet-chosen": "工作簿包含工作表 {known}。已读取数据最多的“{value}”。",
    "skipped-rows": "有 {count} 行的单元格过多或过少，已略去：第 {rows} 行。",
    "stray-quote":
      "第 {row} 行的引号把看似 {count} 行的内容并成了一个单元格，可能漏掉客户。如果是这样，请删去引号后重试。",
    "subtotal-rows": "有 {count} 行被视为小计，已略去：第 {rows} 行。",
    "title-rows": "数据上方的 {count} 行被视为标题或标签，已略去，从第 {row} 行开始：“{value}”。",
    "too-large": "超出了 Propensity 的处理上限：{limit} {unit}。请使用较小的数据。",
    "uncalculated-formulas":
      "工作表中有 {count} 个公式从未计算过，例如 {value}，因此文件里没有它们的结果。请用电子表格软件打开并保存后重试。",
    "unending-row": "第 {row} 行有未闭合的引号，因此没有结尾。请修正该行后重试。",
    "unknown-column": "文件中没有“{column}”列。现有的列是 {known}。",
    "unknown-sheet": "工作簿中没有工作表“{value}”。现有的工作表是 {known}。",
    "unreadable-cells": "“{column}”中有 {count} 个单元格无法读作数字或日期，按空白处理，例如“{value}”。",
    "unreadable-parquet":
      "无法读取这个 Parquet 文件：它可能已损坏、已加密，或使用了 Brotli、LZO 压缩。请改用 Snappy、Zstandard 或 gzip 重新写出，或导出为 CSV。",
    "unreadable-workbook":
      "无法读取这个工作簿或压缩包：它可能是文档而不是表格、设有密码，或已损坏。请另存为不带密码的 CSV 或 .xlsx。",
  },
};
