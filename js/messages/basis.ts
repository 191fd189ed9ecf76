// The words that say what the figures are counts or estimates of.

import { type Count, catalogue } from "./locale.js";

export const basisWords = catalogue(
  {
    units: {
      customers: (count: Count) => count("# customer", "# customers"),
      rows: (count: Count) => count("# row", "# rows"),
    },
    unitNames: { customers: "Customers", rows: "Rows" },
    tests: {
      folds: (tested: string) =>
        `The figures are of the file's ${tested}, all scored by models that had not seen them.`,
      holdout: (tested: string) => `The figures are of the ${tested} set aside at random for testing.`,
      time: (tested: string) => `The figures are of the latest ${tested}, set aside for testing.`,
      table: (tested: string) => `The figures are of the ${tested} in the separate test file.`,
    },
    testedFrom: (column: string, start: string) => `In those, “${column}” is ${start} or later.`,
    fileSize: (all: string) => `The training file has ${all}.`,
    drift: "Its hit rate drifts, so a test on random rows would promise too much.",
    reweighted: (rate: string) =>
      `Hits and rates are estimates, not counts: they are scaled to the real hit rate of ${rate} that you gave.`,
    groups: (rate: string) =>
      `Head counts and hits are the training file's own. Shares and rates are estimates for the real hit rate of ${rate} that you gave.`,
    estimated: (label: string) => `${label} (estimated)`,
    ofTested: (tested: string) => `How many of the ${tested} tested`,
    meanings: {
      keep: "The outcome has no time limit. A probability says how often such customers had left in the training file, not how likely they are to leave next month, and a sum of probabilities is not a forecast for any period.",
      win: "The outcome has no time limit. A probability says how often such customers were hits in the training file, so a sum of probabilities holds only for a campaign like that one, over as long a time.",
    },
  },
  {
    units: { customers: (count) => count("# 位客户"), rows: (count) => count("# 行") },
    unitNames: { customers: "客户数", rows: "行数" },
    tests: {
      folds: (tested) => `这些数字来自文件中的 ${tested}，均由没见过他们的模型评分。`,
      holdout: (tested) => `这些数字来自随机留作测试的 ${tested}。`,
      time: (tested) => `这些数字来自留作测试的最新 ${tested}。`,
      table: (tested) => `这些数字来自单独的测试文件中的 ${tested}。`,
    },
    testedFrom: (column, start) => `其“${column}”不早于 ${start}。`,
    fileSize: (all) => `训练文件共有 ${all}。`,
    drift: "文件的命中率前后有变化，随机抽行测试会高估效果。",
    reweighted: (rate) => `命中数和各比例是估计值而非计数：已按您给出的真实命中率 ${rate} 折算。`,
    groups: (rate) => `数量和命中数是训练文件的实际计数；占比和命中率是按您给出的真实命中率 ${rate} 折算的估计值。`,
    estimated: (label) => `${label}（估计）`,
    ofTested: (tested) => `联系多少（共测试 ${tested}）`,
    meanings: {
      keep: "这个结果没有时间期限。概率表示训练文件中同类客户已经流失的比例，而不是下个月流失的可能性；概率之和也不是对任何一段时间的预测。",
      win: "这个结果没有时间期限。概率表示训练文件中同类客户命中的比例，因此概率之和只适用于内容和时长都相近的活动。",
    },
  },
);
