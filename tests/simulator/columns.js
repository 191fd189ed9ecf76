// The columns that were known before the outcome. A column is `{ name, cell(record, style) }`; with `driver` it
// shows one of the business's drivers, and with `mustStay` a model that leaves it out is wrong.

import { cents } from "./business.js";

const column = (random, names, cell, more) => ({ name: random.pick(names), cell, ...more });
const date = (random, names, dayOf, more) =>
  column(random, names, (record, { spell }) => spell(dayOf(record)), { isDate: true, ...more });

const monthsOf = (days) => Math.floor(days / 30.4375);

export function idColumn(random) {
  const write = random.pick([(n) => `C${String(n).padStart(6, "0")}`, (n) => 100_000 + 7 * n, (n) => `AC-${4000 + n}`]);
  return column(random, ["customer_id", "CustomerID", "Account Number", "member_id"], ({ number }) => write(number));
}

export const personalColumns = (random) => [
  column(random, ["name", "Full Name", "contact"], ({ name }) => name, { isPersonal: true }),
  column(random, ["email", "E-mail", "login"], ({ email }) => email, { isPersonal: true }),
];

export const plainColumns = (random) => [
  column(random, ["gender", "Sex"], ({ gender }) => gender),
  column(random, ["region", "Territory"], ({ region }) => region),
  column(random, ["plan", "Tier"], ({ plan }) => plan, { driver: "plan", mustStay: true }),
  column(random, ["support_tickets", "Calls"], ({ tickets }) => tickets, { driver: "tickets", mustStay: true }),
  column(random, ["monthly_charge", "MonthlyCharges", "mrr"], ({ price }) => price, { driver: "price" }),
];

/** `startOf` gives the day on which a record's customer began. */
export const signUpColumn = (random, startOf = ({ day, tenureDays }) => day - tenureDays) =>
  date(random, ["signup_date", "Customer Since", "created_at", "start_date", "joined"], startOf, { driver: "tenure" });

export const tenureColumn = (random) =>
  random() < 0.7
    ? column(random, ["tenure", "tenure_months"], ({ tenureDays }) => monthsOf(tenureDays), { driver: "tenure" })
    : column(random, ["days_as_customer", "tenure_days"], ({ tenureDays }) => tenureDays, { driver: "tenure" });

/** Prices drift, so the total is only roughly the months times the charge. */
export const totalColumn = (random) =>
  column(random, ["total_charges", "TotalCharges", "total_billed"], ({ price, tenureDays }, style) =>
    cents(price * monthsOf(tenureDays) * (1 + 0.01 * style.random.normal())),
  );

export const lastOrderColumn = (random) =>
  date(random, ["last_order_date", "Last Purchase", "last_payment"], ({ day, idleDays }) => day - idleDays, {
    driver: "recency",
    mustStay: true,
    tellsTheDate: true,
  });

export const birthColumn = (random) =>
  date(random, ["date_of_birth", "DOB", "Birthday"], ({ day, ageDays }) => day - ageDays, { driver: "age" });

export const contractEndColumn = (random) =>
  date(random, ["contract_end", "Renewal Date", "expires_on"], ({ day, contractDays }) => day + contractDays, {
    driver: "contract",
    mustStay: true,
  });

export const exportDateColumn = (random, names = ["export_date", "Report Date", "as_of", "extracted_at"]) =>
  column(random, names, ({ day }, { spell }) => spell(day), { tellsTheDate: true });

/** Alone, it ranks with an AUC of about 0.8. */
export const strongColumn = (random) =>
  column(random, ["satisfaction", "nps", "Survey Rating"], ({ satisfaction }) => satisfaction, {
    driver: "satisfaction",
    mustStay: true,
  });

/** Only their ratio matters. */
export function ratioColumns(random) {
  const [part, all] = random.pick([
    ["data_used_gb", "data_allowance_gb"],
    ["hours_used", "hours_bought"],
    ["balance", "credit_limit"],
  ]);
  return [
    { name: part, cell: ({ used }) => used, driver: "utilisation", mustStay: true },
    { name: all, cell: ({ allowance }) => allowance, mustStay: true },
  ];
}

export const splitColumn = (random) =>
  column(random, ["split", "dataset", "partition"], (_, style) => (style.random() < 0.8 ? "train" : "test"));
