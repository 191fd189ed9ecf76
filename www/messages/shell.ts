// The words of the frame around the steps, and of the first screen.

import { catalogue } from "../../js/messages/locale.js";

export const shellWords = catalogue(
  {
    steps: { data: "Data", results: "Results", list: "List", followUp: "Follow-up" },
    navigation: "Steps",
    otherLanguage: { tag: "zh-CN", name: "中文" },
    dark: "Dark theme",
    activities: {
      reading: "Reading the file…",
      checking: "Checking the columns…",
      training: "Training and testing models…",
      scoring: "Scoring customers…",
      writing: "Writing the file…",
      listing: "Drawing up the list…",
    },
    cancel: "Cancel",
    dismiss: "Dismiss",
    skipBadRows: "Skip such rows",
    privacy: "Everything runs in this browser. Your data never leaves this computer.",
    generated: "Generated sample, not real customers",
    customers: "Customers",
    openModel: "Open a saved model",
  },
  {
    steps: { data: "数据", results: "结果", list: "名单", followUp: "复盘" },
    navigation: "步骤",
    otherLanguage: { tag: "en", name: "English" },
    dark: "深色主题",
    activities: {
      reading: "正在读取文件…",
      checking: "正在检查各列…",
      training: "正在训练和测试模型…",
      scoring: "正在为客户评分…",
      writing: "正在生成文件…",
      listing: "正在生成名单…",
    },
    cancel: "取消",
    dismiss: "关闭",
    skipBadRows: "跳过这类行",
    privacy: "一切都在此浏览器中运行，数据不会离开这台电脑。",
    generated: "程序生成的示例，并非真实客户",
    customers: "客户",
    openModel: "打开已保存的模型",
  },
);

export const startWords = catalogue(
  {
    title: "See who will leave, and who will buy",
    lead: "Bring past customers and what they did. Get a ranked list of whom to contact next.",
    drop: "Drop a customer file here",
    formats: "CSV, Excel or Parquet, one row per customer, with a column that says what happened",
    choose: "Choose a file",
    sample: "Try generated customers",
    how: [
      { title: "Name the outcome", text: "Confirm the column to predict. IDs and giveaway columns are left out." },
      { title: "Read the verdict", text: "See how many you would reach, tested on customers the model has not seen." },
      { title: "Act on the list", text: "Score this month's customers and download them, the likeliest first." },
    ],
  },
  {
    title: "看清谁会流失，谁会购买",
    lead: "提供过往客户及其结果，即可得到下一步该联系谁的排序名单。",
    drop: "将客户文件拖到这里",
    formats: "CSV、Excel 或 Parquet，每位客户一行，其中一列记录结果",
    choose: "选择文件",
    sample: "试用生成的客户数据",
    how: [
      { title: "指定结果", text: "确认要预测的列。编号和泄露结果的列会自动排除。" },
      { title: "查看结论", text: "用模型没见过的客户来测试，看看能覆盖多少。" },
      { title: "按名单行动", text: "为本月客户评分，按可能性从高到低下载名单。" },
    ],
  },
);
