// The errors and notices of training and testing.

import type { Sentences } from "./sentences.js";

export const training: Sentences = {
  en: {
    "candidate-failed": "“{value}” was left out of the comparison. {reason}",
  },
  zh: {
    "candidate-failed": "“{value}”未参与比较。{reason}",
    "doubtful-column":
      "模型严重依赖“{column}”。使用它时，前 10% 的命中率为 {top}（AUC {auc}）；不用它时为 {topWithout}（AUC {aucWithout}）。如果它在结果发生前已知，请保留；如果是事后才填写或更新的，请排除它，届时只能期待较低的那组数字。",
    "drift-along-rows":
      "从文件开头到结尾，命中率由 {first} 变为 {last}。如果各行按日期排列，随机测试会高估模型，只有用最新的行测试才能看出未来的效果。",
    "drift-over-time":
      "随着“{column}”推移，命中率由 {first} 变为 {last}。如果该日期是记录结果的时间，随机测试会高估模型，只有用最新的行测试才能看出未来的效果。",
    "few-cases":
      "只有 {hits} 个命中和 {others} 个未命中，所有数字都很不确定。可靠的模型两者至少各需 50 个，最好 500 个。",
    "learner-too-large": "这张表对“{value}”来说太大：有 {count} {unit}，上限是 {limit}。请换一种算法，或用较小的表。",
    "model-holds-rows":
      "这类模型由训练数据的各行构成，因此其文件含有客户数据（不含编号）。请像保管客户文件一样保管它。",
    "needs-columns": "“{value}”需要普通列，而这张表只剩下序列。请加入描述客户的列，或选择序列算法。",
    "needs-sequence": "序列算法需要序列，而这张表没有。请用事件日志生成表，或把按月的各列合成序列。",
    "no-better-than-chance": "无法证明这个模型优于随机（AUC {auc}）。请勿按它的名单行动；请增加客户或更有信息量的列。",
    "one-outcome-in-test": "留作测试的 {count} 行没有同时包含命中和未命中，无法评估。请用更多行测试，或改用交叉验证。",
    "scored-in-sample":
      "本次只做了一次划分测试，其中 {count} 位客户由学习过他们的模型评分。按名单行动前，请为新文件评分，或改用交叉验证。",
    "svm-sampled": "支持向量机的耗时随行数的平方增长，因此只从随机抽取的 {count} 行中学习。",
    "too-few-rows":
      "可供学习的只有 {hits} 个命中和 {others} 个未命中，或者它们都是同一客户的重复。有用的模型两者至少各需 50 个。",
    "too-good": "这个模型几乎从不出错（AUC {auc}），这在真实客户中很少见。请确认主要影响因素在结果发生前可知。",
    "too-much-work":
      "这次训练约需 {needed} GB 内存，上限是 {limit} GB。请抽取不超过 {rows} 行，或减少列数、折数或算法。",
    "unknown-learner": "没有名为“{value}”的算法。可用的有：{known}。",
    "yes-or-no-only":
      "“{value}”只适用于各行权重相同的“是/否”结果。请选择“boosting”“additive”或“logistic”，且不要使用搜索、重采样或 positiveWeight。",
    "unusable-time": "“{column}”无法按时间排序：至少需要两个不同的日期或数字。",
  },
};
