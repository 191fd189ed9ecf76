// The words of the results step.

import { englishWording } from "../charts/index.js";
import { type Count, catalogue } from "./locale.js";

const { percent: _percent, times: _times, number: _number, ...chartLabels } = englishWording;

export const chartWords = catalogue(chartLabels, {
  contacted: "联系的客户比例",
  captured: "覆盖的命中比例",
  lift: "相对随机的倍数",
  model: "使用模型",
  chance: "随机联系",
  predicted: "预测比例",
  observed: "实际比例",
  before: "校准前",
  after: "校准后",
  perfect: "理想情况",
  hitRate: "命中率",
  average: "全部客户",
  headCount: "名单上的客户数",
  listed: "名单比例",
  profit: "预期利润",
  breakEven: "盈亏平衡",
});

/** `headCount` is empty where it would be no count of the file, and `hits` says who the hits are. */
type Verdict = Record<"depth" | "headCount" | "captured" | "lift" | "hits", string> & { isEstimate: boolean };

export const verdictWords = catalogue(
  {
    verdict: ({ depth, headCount, captured, lift, hits, isEstimate }: Verdict) =>
      `Contact the top ${depth}${headCount && ` (${headCount})`} and you reach ${isEstimate ? "an estimated " : ""}${captured} of those ${hits}, ${lift} times chance.`,
    ofTested: (top: string, tested: string) => `${top} of the ${tested} tested`,
    withValue: (column: string, values: string[]) => `whose “${column}” is “${values.join("” or “")}”`,
    withDate: (column: string) => `who have a date in “${column}”`,
    chance: "This model is no better than picking customers at random.",
    untested: "This model was saved without being tested, so there are no results to show.",
    hitRate: (depth: string) => `Hit rate in the top ${depth}`,
    range: (low: string, high: string) => `Likely between ${low} and ${high}`,
    baseline: "Best one-column rule",
    baselineRule: (depth: string, column: string) => `The top ${depth} by “${column}” alone`,
    baseRate: "Hit rate at random",
    baseCounts: (hits: Count, all: string) => `${hits("# hit", "# hits")} among ${all}`,
    testCounts: (hits: Count, all: string) => `${hits("# hit", "# hits")} among the ${all} tested`,
    givenRate: (counts: string) => `As you gave it${counts && `. The file has ${counts}`}`,
    tested: { customers: "Customers tested", rows: "Rows tested" },
    methods: {
      folds: "Each scored by a model that had not seen them",
      holdout: "Set aside at random before training",
      time: "The latest rows, set aside before training",
      table: "From a separate file",
    },
    cautions: "Before you rely on it",
    outdated: "The data or its settings have changed since this model was trained.",
    toData: "Back to the data",
    toList: "Get the list",
    save: "Save model",
  },
  {
    verdict: ({ depth, headCount, captured, lift, hits, isEstimate }) =>
      `联系排名前 ${depth} 的客户${headCount && `（${headCount}）`}，${isEstimate ? "估计" : "即"}可覆盖${hits}的客户中的 ${captured}，是随机联系的 ${lift} 倍。`,
    ofTested: (top, tested) => `测试的 ${tested}中的前 ${top} 名`,
    withValue: (column, values) => `“${column}”为“${values.join("”或“")}”`,
    withDate: (column) => `“${column}”有日期`,
    chance: "这个模型并不比随机挑选客户更好。",
    untested: "这个模型保存时未经测试，因此没有结果可显示。",
    hitRate: (depth) => `前 ${depth} 的命中率`,
    range: (low, high) => `很可能在 ${low} 到 ${high} 之间`,
    baseline: "最佳单列规则",
    baselineRule: (depth, column) => `仅按“${column}”排序的前 ${depth}`,
    baseRate: "随机联系的命中率",
    baseCounts: (hits, all) => `${all}中有 ${hits("# 个命中")}`,
    testCounts: (hits, all) => `测试的 ${all}中有 ${hits("# 个命中")}`,
    givenRate: (counts) => `由您给出${counts && `；文件的 ${counts}`}`,
    tested: { customers: "测试的客户数", rows: "测试的行数" },
    methods: {
      folds: "每位都由没见过他们的模型评分",
      holdout: "训练前随机留出",
      time: "训练前留出的最新数据",
      table: "来自另一个文件",
    },
    cautions: "使用前请注意",
    outdated: "训练这个模型之后，数据或设置已经改变。",
    toData: "返回数据",
    toList: "获取名单",
    save: "保存模型",
  },
);

export const depthWords = catalogue(
  {
    title: "How many should you contact?",
    lead: "The further down the list you go, the more hits you reach and the more calls you waste.",
    share: "Share of the list",
    count: "Customers to contact",
    confusion: { tp: "Hits reached", fp: "Contacted, not a hit", fn: "Hits missed", tn: "Rightly left alone" },
    gains: "Hits reached",
    lift: "Advantage over chance",
    table: "Hit rate by depth",
    headings: {
      depth: "Top",
      hits: "Hits",
      hitRate: "Hit rate",
      range: "Likely range",
      lift: "Times chance",
      captured: "Hits reached",
    },
  },
  {
    title: "应该联系多少客户？",
    lead: "名单越往下，覆盖的命中越多，无效的联系也越多。",
    share: "名单比例",
    count: "联系的客户数",
    confusion: { tp: "覆盖的命中", fp: "已联系但未命中", fn: "漏掉的命中", tn: "正确地未联系" },
    gains: "命中覆盖",
    lift: "相对随机的优势",
    table: "各深度的命中率",
    headings: {
      depth: "排名前",
      hits: "命中数",
      hitRate: "命中率",
      range: "可能范围",
      lift: "随机的倍数",
      captured: "命中覆盖",
    },
  },
);

export const driverWords = catalogue(
  {
    title: "What drives the prediction?",
    lead: "Each column's share of the movement in the scores. A driver is not necessarily a cause.",
    others: (count: string) => `${count} more`,
  },
  {
    title: "哪些因素影响预测？",
    lead: "各列对评分变化的贡献比例。影响因素不一定是原因。",
    others: (count) => `其余 ${count} 列`,
  },
);

export const calibrationWords = catalogue(
  {
    title: "Can you trust the probabilities?",
    lead: (gap: string) =>
      `The closer to the dashed line, the better. Predicted and actual rates differ by ${gap} percentage points on average.`,
    unneeded: "These probabilities were not adjusted, so they are the same before and after calibration.",
    chart: "Actual against predicted rates",
  },
  {
    title: "概率可信吗？",
    lead: (gap) => `越接近虚线越好。预测比例与实际比例平均相差 ${gap} 个百分点。`,
    unneeded: "这些概率未作调整，因此校准前后相同。",
    chart: "实际比例与预测比例",
  },
);

export const metricWords = catalogue(
  {
    title: "Expert metrics",
    headings: ["Metric", "Value", "Before calibration", "Meaning"],
    metrics: {
      auc: ["AUC", "The chance that a hit ranks above a non-hit. 0.5 is random and 1 is perfect."],
      prAuc: ["PR AUC", "The average hit rate down the list. At random it equals the overall hit rate."],
      ks: ["KS", "The widest gap between the shares of hits and of non-hits reached. Higher is better."],
      logLoss: ["Log loss", "Punishes confident mistakes. Lower is better."],
      brier: ["Brier score", "The mean squared error of the probabilities. Lower is better."],
      ece: ["Calibration error", "The mean gap between predicted and actual rates. Lower is better."],
      accuracy: ["Accuracy", "The share called rightly, if a probability of one half or more is called a hit."],
      precision: ["Precision", "The share of hits among those so called."],
      recall: ["Recall", "The share of all hits that are so called."],
      f1: ["F1", "The harmonic mean of precision and recall."],
    },
    interval: (low: string, high: string) => `The 95% interval of the AUC is ${low} to ${high}.`,
    calibrations: {
      none: "The probabilities are not calibrated.",
      platt: "The probabilities are calibrated by Platt scaling.",
      beta: "The probabilities are calibrated by the beta method.",
      isotonic: "The probabilities are calibrated by isotonic regression.",
    },
  },
  {
    title: "专业指标",
    headings: ["指标", "数值", "校准前", "含义"],
    metrics: {
      auc: ["AUC", "命中客户排在未命中客户之前的概率。0.5 为随机，1 为完美。"],
      prAuc: ["PR AUC", "沿名单向下的平均命中率。随机时等于总体命中率。"],
      ks: ["KS", "命中与未命中的覆盖比例之间的最大差距，越高越好。"],
      logLoss: ["对数损失", "对自信的错误惩罚更重，越低越好。"],
      brier: ["Brier 分数", "概率的均方误差，越低越好。"],
      ece: ["校准误差", "预测比例与实际比例的平均差距，越低越好。"],
      accuracy: ["准确率", "把概率不低于一半的判为命中时，判断正确的比例。"],
      precision: ["精确率", "判为命中的客户中，真正命中的比例。"],
      recall: ["召回率", "所有命中客户中，被判为命中的比例。"],
      f1: ["F1", "精确率与召回率的调和平均数。"],
    },
    interval: (low, high) => `AUC 的 95% 区间为 ${low} 到 ${high}。`,
    calibrations: {
      none: "概率未经校准。",
      platt: "概率已用 Platt 缩放校准。",
      beta: "概率已用 Beta 方法校准。",
      isotonic: "概率已用保序回归校准。",
    },
  },
);
