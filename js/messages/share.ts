// The words of all that leaves the page: the report, the model, SQL, tables and charts.

import { catalogue } from "./locale.js";

export const shareWords = catalogue(
  {
    report: "Download the report",
    reportTitle: (column: string) => `Who is likely to be a hit in “${column}”`,
    columns: "Columns",
    used: (columns: string[]) => `Used: ${columns.join(", ")}`,
    unused: (columns: string[]) => `Left out: ${columns.join(", ")}`,
    colophon: (seed: string) => `Made with Propensity, seed ${seed}. This report holds no customer rows.`,
    holdsRows: "This model's file holds customer data",
    holdsRowsHelp: "It is made of its training rows, without their IDs. Guard it as you would the customer file.",
    saveAnyway: "Save it anyway",
    sql: "Score in your database",
    sqlHelp: "One SELECT that adds a probability to each row of a table with the same columns.",
    dialect: "Database",
    sqlTable: "Table name",
    dating: "Date of the table's data",
    datings: { table: "From its own dates", today: "The day the query runs", fixed: "A fixed date" },
    datingHelp: {
      table:
        "The model counts dates in days from this one. The query works it out from the table, as this page does from a file, and fails if the table does not tell.",
      today:
        "The model counts dates in days from this one. Right for a live table; an older extract would get wrong scores.",
      fixed:
        "The model counts dates in days from this one. Right for an extract of that day; download the query again for the next.",
    },
    fixedDate: "Fixed date",
    downloadSql: "Download SQL",
    copy: "Copy",
    copied: "Copied",
    notCopied: "Could not copy",
    copyOf: (title: string) => `Copy: ${title}`,
    image: (title: string) => `Download as an image: ${title}`,
  },
  {
    report: "下载报告",
    reportTitle: (column) => `“${column}”预测报告`,
    columns: "数据列",
    used: (columns) => `已使用：${columns.join("、")}`,
    unused: (columns) => `已排除：${columns.join("、")}`,
    colophon: (seed) => `由 Propensity 生成，随机种子 ${seed}。本报告不含客户明细。`,
    holdsRows: "这个模型的文件含有客户数据",
    holdsRowsHelp: "它由训练数据的各行构成（不含编号）。请像保管客户文件一样保管它。",
    saveAnyway: "仍然保存",
    sql: "在数据库中评分",
    sqlHelp: "一条 SELECT 语句，为列名相同的表中每一行加上概率。",
    dialect: "数据库",
    sqlTable: "表名",
    dating: "表中数据的日期",
    datings: { table: "根据表中的日期推断", today: "查询运行当天", fixed: "固定日期" },
    datingHelp: {
      table: "模型把日期换算为距这一天的天数。查询会根据表推断这一天，与本页处理文件的方式相同；无法推断时查询会报错。",
      today: "模型把日期换算为距这一天的天数。适用于实时表；用于较早导出的数据会得到错误的评分。",
      fixed: "模型把日期换算为距这一天的天数。适用于当天导出的数据；换一批数据时请重新下载查询。",
    },
    fixedDate: "指定日期",
    downloadSql: "下载 SQL",
    copy: "复制",
    copied: "已复制",
    notCopied: "无法复制",
    copyOf: (title) => `复制：${title}`,
    image: (title) => `下载为图片：${title}`,
  },
);
