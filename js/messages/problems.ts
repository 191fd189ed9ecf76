// Errors and notices by their `code`. `{field}` is one of the problem's fields. English is the core's own
// sentence, except where that speaks of an option that the page asks for in another way.

import type { Catalogue } from "./locale.js";

interface Problems {
  sentences: Record<string, string>;
  /** The English phrases that the core puts in the fields `what` and `unit`. */
  terms: Record<string, string>;
}

const en = {
  "candidate-failed": "“{value}” was left out of the comparison. {reason}",
  "outcome-many-values": "“{column}” has {count} values. Choose those that count as a hit, or another column.",
  "no-id": "The file has no ID column, so the do-not-contact list cannot be matched.",
};

const reading = {
  "needs-workbooks": "这个版本无法读取工作簿。",
  "rounded-ids":
    "“{column}”中有被电子表格四舍五入的编号，例如“{value}”，不同客户可能因此同号。请把该列设为文本后重新导出。",
  "row-labels":
    "第 {row} 行的列名比其他行的单元格少一个，因此各行的第一格被当作行标签。如果缺的是别的列名，请补上后重试。",
  "stray-quote":
    "第 {row} 行的引号把看似 {count} 行的内容并成了一个单元格，可能漏掉客户。如果是这样，请删去引号后重试。",
  "ambiguous-date": "无法判断“{column}”中年、月、日的顺序：“{value}”被读作 {reading}。如有误，请选择日期顺序。",
  "ambiguous-number":
    "无法判断“{column}”中的符号是小数点还是千位分隔符：“{value}”被读作 {reading}。如有误，请选择小数点。",
  "damaged-text": "部分字符不是有效的 {encoding} 编码，显示为“�”。如果文字有误，请换一种编码。",
  "empty-file": "文件是空的。请重新导出，每位客户一行。",
  "file-changed": "无法读取文件：选择之后它被修改、移动或锁定了。请重新选择。",
  "footer-row": "第 {row} 行被视为合计或脚注，已略去：“{value}”。",
  "no-rows": "文件只有列名，没有数据。请重新导出，每位客户一行。",
  "not-a-table": "这个文件是{what}，不是表格。请将客户数据导出为 CSV 或 Excel 工作簿。",
  "ragged-row":
    "第 {row} 行有 {cells} 个单元格，其他行有 {expected} 个，数据可能错位：“{value}”。请修正该行，或跳过这类行。",
  "repeated-header": "列名在第 {rows} 行再次出现，这些行已略去。",
  "sheet-chosen": "工作簿包含工作表 {known}。已读取数据最多的“{value}”。",
  "skipped-rows": "有 {count} 行的单元格过多或过少，已略去：第 {rows} 行。",
  "subtotal-rows": "有 {count} 行被视为小计，已略去：第 {rows} 行。",
  "title-rows": "数据上方的 {count} 行被视为标题或标签，已略去，从第 {row} 行开始：“{value}”。",
  "too-large": "超出了 Propensity 的处理上限：{limit} {unit}。请使用较小的数据。",
  "unending-row": "第 {row} 行有未闭合的引号，因此没有结尾。请修正该行后重试。",
  "unknown-column": "文件中没有“{column}”列。现有的列是 {known}。",
  "unknown-sheet": "工作簿中没有工作表“{value}”。现有的工作表是 {known}。",
  "unreadable-cells": "“{column}”中有 {count} 个单元格无法读作数字或日期，按空白处理，例如“{value}”。",
  "unreadable-workbook":
    "无法读取这个工作簿：它可能是压缩包或文档、设有密码，或已损坏。请另存为不带密码的 CSV 或 .xlsx。",
};

const events = {
  "log-ends-early": "日志止于 {last}，远早于 {value}，因此每位客户都显得比实际沉寂。请使用最新的日志，或更早的日期。",
  "no-attributes": "有 {count} 位客户不在属性表中，他们的这些列为空。",
  "no-events": "日志“{value}”中没有一行同时含有日期和第一份日志里的客户。请确认“{column}”是它的客户编号。",
  "nobody-at-risk": "截至 {value}，没有活跃或即将续约的客户。日志从 {first} 到 {last}：请检查日期和规则。",
  "not-dates": "“{column}”不是日期列：其中有“{value}”。请选择记录每个事件日期的列。",
  "repeated-attributes": "客户“{value}”在属性表中有多行不同的记录。请每位客户只保留一行，或把它作为日志。",
  "unusable-events": "日志“{value}”中有 {count} 行缺少客户或日期，已略去。",
  "window-past-end":
    "要判断截至 {value} 谁已流失，需要从那天到 {needed} 的日志，但日志只从 {first} 到 {last}。请选择不晚于 {latest} 的日期，或缩短期限。",
};

const training = {
  "learner-too-large": "这张表对“{value}”来说太大：有 {count} {unit}，上限是 {limit}。请换一种算法，或用较小的表。",
  "model-holds-rows": "这类模型由训练数据的各行构成，因此其文件含有客户数据（不含编号）。请像保管客户文件一样保管它。",
  "needs-columns": "“{value}”需要普通列，而这张表只剩下序列。请加入描述客户的列，或选择序列算法。",
  "needs-sequence": "序列算法需要序列，而这张表没有。请用事件日志生成表，或把按月的各列合成序列。",
  "scored-in-sample":
    "本次只做了一次划分测试，其中 {count} 位客户由学习过他们的模型评分。按名单行动前，请为新文件评分，或改用交叉验证。",
  "suspicious-step":
    "所有命中的“{column}”都是“{value}”，其他客户则很少如此，它可能是通往结果的一个环节。请确认它事先可知，否则请排除。",
  "svm-sampled": "支持向量机的耗时随行数的平方增长，因此只从随机抽取的 {count} 行中学习。",
  "blank-outcomes": "有 {count} 行的“{column}”为空。这些行会被评分，但不用于学习。",
  "candidate-failed": "“{value}”未参与比较。{reason}",
  "copied-rows": "有 {count} 行与其他行重复。测试时重复的行被放在一起，以免高估模型。",
  "drift-along-rows":
    "从文件开头到结尾，命中率由 {first} 变为 {last}。如果各行按日期排列，随机测试会高估模型：未来的效果会低于此处的结果。",
  "drift-over-time":
    "随着“{column}”推移，命中率由 {first} 变为 {last}。如果该日期是记录结果的时间，随机测试会高估模型：应改用最新的行来测试。",
  "few-cases":
    "只有 {hits} 个命中和 {others} 个未命中，所有数字都很不确定。可靠的模型两者至少各需 50 个，最好 500 个。",
  leak: "已排除“{column}”：仅凭这一列就几乎能确定结果（AUC {auc}），它很可能是事后记录的。只有事先可知时才应保留。",
  "leak-blank":
    "已排除“{column}”：它在 {count} 行中为空，而这些行都是命中，很可能是事后清空的。只有事先可知时才应保留。",
  "leak-filled":
    "已排除“{column}”：它在 {count} 行中有值，而这些行都是命中，很可能是事后填写的。只有事先可知时才应保留。",
  "no-better-than-chance": "无法证明这个模型优于随机（AUC {auc}）。请勿按它的名单行动；请增加客户或更有信息量的列。",
  "no-features": "没有可用于预测的列：所有列都是编号、自由文本、常量或已被排除。请添加描述客户的列。",
  "one-outcome-in-test": "留作测试的 {count} 行没有同时包含命中和未命中，无法评估。请用更多行测试，或改用交叉验证。",
  "only-leaks": "没有可用于预测的列：{columns} 泄露了结果。请添加其他列；如果它们事先可知，也可以保留。",
  "outcome-blank": "结果列“{column}”每一行都是空的。请使用结果已知的文件训练。",
  "outcome-many-values": "“{column}”有 {count} 个取值：{values}。请选择哪些算作命中，或换一列。",
  "outcome-no-contrast": "“{column}”必须有的取值算命中，有的不算。它的取值是 {values}。",
  "outcome-one-value":
    "结果列“{column}”只有一个取值“{value}”。模型需要两种结果的客户才能学习；如果空白表示“否”，请填上。",
  "repeated-customers": "按“{column}”来看，同一客户出现在多行。测试时每位客户的行被放在一起，该列不用于预测。",
  "suspicious-column": "仅凭“{column}”就能异常准确地预测结果（AUC {auc}）。请确认它在结果发生前可知，否则请排除。",
  "suspicious-value":
    "“{column}”为“{value}”的客户全部命中，占所有命中的 {share}。请确认它在结果发生前可知，否则请排除。",
  "too-few-rows":
    "可供学习的只有 {hits} 个命中和 {others} 个未命中，或者它们都是同一客户的重复。有用的模型两者至少各需 50 个。",
  "too-much-work": "这次训练约需 {needed} GB 内存，上限是 {limit} GB。请抽取不超过 {rows} 行，或减少列数、折数或算法。",
  "too-good": "这个模型几乎从不出错（AUC {auc}），这在真实客户中很少见。请确认主要影响因素在结果发生前可知。",
  "unknown-learner": "没有名为“{value}”的算法。可用的有：{known}。",
  "unknown-positive": "结果列“{column}”中没有“{value}”。它的取值是 {values}。",
  "unusable-time": "“{column}”无法按时间排序：至少需要两个不同的日期或数字。",
};

const campaign = {
  "blank-values": "有 {count} 位客户的“{column}”为空，按平均价值计算。",
  "no-match": "名单上的客户都不在结果文件中。请确认两个文件的“{column}”是同一种编号。",
  "not-a-list": "这不是 Propensity 生成的名单：它需要“probability”列，且每行都是 0 到 1 之间的数。",
  "not-numbers": "“{column}”不是数字列，不能作为客户的价值。",
  "unmatched-ids": "名单上有 {count} 位客户没有结果，未计入这些数字。如果他们是因为流失才缺失的，这些数字就偏低。",
};

const scoring = {
  "cannot-export": "这类模型（{value}）无法写成 SQL。请直接用 Propensity 评分，或用默认算法在普通列上训练。",
  "drift-blanks": "“{column}”有 {count} 行为空，占本文件的 {now}，而训练时为 {before}。请检查导出过程。",
  "drift-mix": "“{column}”的构成变了：“{value}”在训练时占客户的 {before}，现在占 {now}。概率可能不那么准确。",
  "drift-shifted":
    "“{column}”的取值发生了偏移：{share} 分位数在训练时约为 {before}，现在是 {now}。概率可能不那么准确。",
  "drift-units": "“{column}”的取值约为训练时的 {factor} 倍，像是单位变了。请换算回去，否则评分会出错。",
  "damaged-model": "模型文件已损坏或不完整。请换一份副本，或重新训练并保存。",
  "later-dates":
    "这个文件的日期晚于训练文件，但时长仍计算到训练日期 {learnt}。请填写这个文件的日期；看起来是 {value}。",
  "missing-column": "文件缺少模型所需的 {count} 列：{columns}。请按与训练文件相同的列导出。",
  "new-category": "“{column}”中有 {count} 行的取值在训练时很少或从未出现，例如“{value}”。它们按罕见取值评分。",
  "newer-model": "这个模型由更新版本的 Propensity 生成（格式 {version}；当前最高支持 {known}）。请先升级 Propensity。",
  "no-id": "文件没有编号列，无法匹配免打扰名单。",
  "not-a-model": "这不是 Propensity 模型文件，或文件开头已损坏。请选择用“保存模型”生成的文件。",
};

const running = {
  "internal-error": "Propensity 自身出现故障，已停止这一步。数据没有丢失。请报告此问题：{reason}",
  "invalid-option": "选项“{option}”无效：{reason}。",
  "invalid-value": "“{option}”的第 {index} 项是 {value}，但必须是 {allowed}。",
  "length-mismatch": "标签有 {expected} 个，但“{option}”有 {count} 个值。",
  "missing-option": "缺少必需的选项“{option}”。",
  "no-canvas": "无法绘制图表：画布不支持 2D 绘图。",
  "one-label": "标签必须同时包含命中和未命中，否则无法排序。",
  "out-of-memory": "内存不足。数据没有丢失：请减少行数或列数，或关闭其他程序。",
  "progress-failed": "onProgress 回调出错，任务已停止：{reason}",
  "unknown-option": "没有“{option}”这个选项。可用的选项：{known}。",
  "wasm-blocked":
    "此处禁用了 Propensity 所需的 WebAssembly。请联系 IT：页面的 Content-Security-Policy 需要在 script-src 中加入 'wasm-unsafe-eval'。",
  "wasm-missing": "无法从 {url} 加载程序文件 propensity.wasm（{reason}）。请确认文件已部署，或用 configure 指定位置。",
  "worker-stopped": "后台任务意外停止（{reason}），可能是内存不足。数据没有丢失，请重试。",
};

const terms = {
  "a PDF": " PDF 文档",
  "a compressed archive": "压缩包",
  "a database": "数据库",
  "a saved model": "已保存的模型",
  "a text document": "文本文档",
  "a web page": "网页",
  "an image": "图片",
  "binary data, or UTF-16 text that needs its encoding set": "二进制数据或需要指定编码的 UTF-16 文本",
  "in Parquet format": " Parquet 格式",
  JSON: " JSON 格式",
  XML: " XML 格式",
  "bytes in a file": "字节（每个文件）",
  "bytes in a model file": "字节（每个模型文件）",
  "bytes in a workbook": "字节（每个工作簿）",
  "bytes in one row": "字节（每行）",
  "bytes in a workbook once unpacked": "字节（解压后的工作簿）",
  "cells in an .xls or .ods workbook": "个单元格（.xls 或 .ods 工作簿）",
  "cells in an .xls workbook that is nearly all empty": "个单元格（几乎全空的 .xls 工作簿）",
  "filled cells in a sheet": "个非空单元格（每个工作表）",
  "nodes in a learner's trees": "个节点（每个算法的树）",
  "rows in an Excel sheet": "行（每个 Excel 工作表）",
  "steps in a sequence": "步（每个序列）",
  "unpacked bytes for each byte of a workbook": "倍（工作簿的压缩比）",
  cells: "个单元格",
  columns: "列",
  "encoded columns": "个编码后的列",
  "different values": "个不同取值",
  "encoded cells for this learner": "个编码后的单元格（此算法）",
  "reasons in one call": "条原因（每次）",
  rows: "行",
};

export const problems: Catalogue<Problems> = {
  en: { sentences: en, terms: {} },
  zh: { sentences: { ...reading, ...events, ...training, ...scoring, ...campaign, ...running }, terms },
};
