// The words of the way in for event logs.

import { type Count, catalogue } from "../../js/messages/locale.js";

export const logWords = catalogue(
  {
    wayIn: "I have transactions or activity logs",
    isLog: "This is a log of events",
    title: "Find churn in your logs",
    lead: "No churn column is needed: it is worked out from what each customer did.",
    back: "Start again",
    drop: "Drop one or more logs here",
    formats:
      "Orders, payments or usage: one row per event, with a customer and a date. A file of customer details can come too.",
    choose: "Choose files",
    sample: "Try generated subscription logs",
    add: "Add a log or customer details",
    files: "Your files",
    filesLead: "Check which column says who, and which says when. The main log decides who has churned.",
    role: "This file is",
    roles: { main: "The main log", log: "Another log", attributes: "Customer details" },
    customer: "Customer column",
    date: "Date column",
    step: "One step of the history is",
    steps: { event: "An event", day: "A day", week: "A week", month: "A month" },
  },
  {
    wayIn: "我有交易或行为日志",
    isLog: "这是事件日志",
    title: "从日志中发现流失",
    lead: "无需流失列：流失与否由每位客户的行为推算。",
    back: "重新开始",
    drop: "将一个或多个日志拖到这里",
    formats: "订单、付款或使用记录：每个事件一行，含客户和日期。也可附上客户资料文件。",
    choose: "选择文件",
    sample: "试用生成的订阅日志",
    add: "添加日志或客户资料",
    files: "您的文件",
    filesLead: "请确认哪一列是客户，哪一列是日期。主日志决定谁算流失。",
    role: "此文件是",
    roles: { main: "主日志", log: "其他日志", attributes: "客户资料" },
    customer: "客户列",
    date: "日期列",
    step: "历史中的一步是",
    steps: { event: "一个事件", day: "一天", week: "一周", month: "一个月" },
  },
);

/** In a sentence, `{name}` is a blank to fill in, and `{name|one|other}` the plural form that goes with it. */
export const churnWords = catalogue(
  {
    title: "What does churn mean?",
    rules: { inactive: "They go quiet", renewal: "They do not renew" },
    sentences: {
      inactive:
        "Take the customers who were active in the {within} {within|day|days} up to {asOf}. They have churned if they do nothing in the next {days} {days|day|days}.",
      renewal:
        "Take the customers whose subscription, going by {expiry}, ends in the {within} {within|day|days} after {asOf}. They have churned if they do not renew within {days} {days|day|days} of its end.",
    },
    blanks: {
      asOf: "Date to look from",
      days: "Days without an event",
      activeWithinDays: "Days of recent activity",
      dueWithinDays: "Days until expiry",
      graceDays: "Days allowed for renewing",
      expiry: "Expiry column",
    },
    noExpiry: "To count lapsed subscriptions instead, the log needs a column with each payment's expiry date.",
    noLog: "Add a log: a file with a date column, in which a customer has several rows.",
    latest: "Use the latest possible date",
    atRisk: "Customers",
    churned: "Of whom churned",
    rate: "Churn rate",
  },
  {
    title: "怎样算流失？",
    rules: { inactive: "不再活跃", renewal: "没有续订" },
    sentences: {
      inactive: "考察截至 {asOf} 的 {within} 天内活跃过的客户。若此后 {days} 天内没有任何活动，即为流失。",
      renewal:
        "考察按 {expiry} 列计、订阅在 {asOf} 之后 {within} 天内到期的客户。若到期后 {days} 天内没有续订，即为流失。",
    },
    blanks: {
      asOf: "观察日期",
      days: "没有活动的天数",
      activeWithinDays: "近期活跃的天数",
      dueWithinDays: "距到期的天数",
      graceDays: "允许续订的天数",
      expiry: "到期日期列",
    },
    noExpiry: "若要按订阅未续费来判定，日志中需有一列记录每笔付款的到期日期。",
    noLog: "请添加日志：含日期列、每位客户可有多行的文件。",
    latest: "使用最晚的可用日期",
    atRisk: "客户数",
    churned: "其中流失",
    rate: "流失率",
  },
);

export const newerWords = catalogue(
  {
    title: "Score newer logs",
    listed: (count: Count, day: string) => `${count("# customer", "# customers")} active or due to renew on ${day}`,
    lead: "For an up-to-date list, drop new exports of these files, with their full history.",
    log: "Log",
    attributes: "Customer details",
    sample: "Try next month's generated logs",
  },
  {
    title: "为更新的日志评分",
    listed: (count, day) => `${day} 仍活跃或即将到期的 ${count("# 位客户")}`,
    lead: "要获得最新名单，请拖入以下文件的最新导出（含完整历史）。",
    log: "日志",
    attributes: "客户资料",
    sample: "试用下个月的生成日志",
  },
);
