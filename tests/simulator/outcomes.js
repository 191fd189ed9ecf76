// The names and words that exports have for the outcome.

const words = (weight, goal, names, hit, other) => ({
  weight,
  goal,
  names,
  positive: hit,
  cell: (record) => (record.hit ? hit : other),
});

const endDate = (weight, names, other) => ({
  weight,
  goal: "keep",
  names,
  isEndDate: true,
  cell: (record, { spell }) => (record.hit ? spell(record.day - record.daysSinceOutcome) : other),
});

/** `goal` is null where neither the name nor the words tell it. `positive` is what a user would answer. */
export const OUTCOMES = [
  words(12, "keep", ["Churn", "churned", "Cancelled"], "Yes", "No"),
  words(8, "keep", ["Exited", "churn_flag", "is_churned", "attrition"], "1", "0"),
  words(4, "keep", ["is_deleted", "has_left", "unsubscribed"], "true", "false"),
  words(6, "keep", ["is_active", "Active"], "0", "1"),
  words(3, "keep", ["is_active", "still_customer"], "FALSE", "TRUE"),
  words(5, "keep", ["Retained", "renewed"], "No", "Yes"),
  words(3, "keep", ["renewed", "Retained"], "N", "Y"),
  words(8, "keep", ["status", "Account Status", "subscription_status"], "Cancelled", "Active"),
  words(3, "keep", ["customer_status", "State"], "Inactive", "Active"),
  words(2, "keep", ["是否流失"], "是", "否"),
  {
    ...words(4, "keep", ["Customer Status", "status"], "Churned", "Active"),
    hasThreeValues: true,
    cell: ({ hit, number }) => (hit ? "Churned" : number % 12 === 0 ? "Paused" : "Active"),
  },
  endDate(7, ["cancellation_date", "Churn Date", "cancelled_at", "date_closed"], ""),
  endDate(2, ["cancellation_date", "Cancelled On"], "No"),
  words(6, "win", ["responded", "Response", "purchased"], "Yes", "No"),
  words(5, "win", ["converted", "conversion", "accepted_offer"], "1", "0"),
  words(4, "win", ["deal_stage", "Outcome", "status"], "Won", "Lost"),
  words(1, null, ["flag", "class"], "1", "0"),
];
