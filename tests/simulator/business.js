// A business whose truth is known: what drives its customers, each one's true probability, and who is a hit.

import { sigmoid } from "../generate.js";

export const whole = (random, from, to) => from + Math.floor(random() * (to - from + 1));
export const waiting = (random, mean) => Math.floor(-mean * Math.log(1 - random()));
export const cents = (amount) => Math.round(amount * 100) / 100;

/** One of `choices`, each as likely as its `weight`. */
export function weighted(random, choices) {
  let left = random() * choices.reduce((total, { weight }) => total + weight, 0);
  return choices.find(({ weight }) => {
    left -= weight;
    return left < 0;
  });
}

/** What each driver adds to a customer's log-odds. A business has only those that its export shows. */
const EFFECTS = {
  plan: ({ plan }) => ({ Basic: 0.5, Plus: 0, Premium: -0.5 })[plan],
  tickets: ({ tickets }) => 0.35 * (Math.min(tickets, 6) - 1),
  price: ({ price }) => 0.015 * (price - 55),
  tenure: ({ tenureDays }) => 1.6 * Math.exp(-tenureDays / 300) - 0.4,
  recency: ({ idleDays }) => 0.03 * (Math.min(idleDays, 90) - 22),
  age: ({ ageDays }) => -0.02 * (ageDays / 365 - 48),
  contract: ({ contractDays }) => (contractDays <= 90 ? 1.3 : -0.2),
  satisfaction: ({ satisfaction }) => -0.62 * (satisfaction - 6) - 0.4,
  utilisation: ({ used, allowance }) => -4 * (used / allowance - 0.5) - 0.2,
};

const SYLLABLES = "ba den fi gor hal ke lun mi nor os pra qui ros sel tam ur vik wen yo zel".split(" ");

function madeUpWord(random, syllables) {
  const word = Array.from({ length: syllables }, () => random.pick(SYLLABLES)).join("");
  return word[0].toUpperCase() + word.slice(1);
}

/** What stays the same about a customer from month to month, and the spans that only grow. */
export function newCustomer(random, number) {
  const name = `${madeUpWord(random, 2)} ${madeUpWord(random, 3)}`;
  const plan = random.pick(["Basic", "Basic", "Plus", "Premium"]);
  return {
    number,
    name,
    email: `${name.toLowerCase().replace(" ", ".")}@${random.pick(["example.com", "example.org"])}`,
    gender: random.pick(["F", "M"]),
    region: random.pick(["North", "South", "East", "West", "Central"]),
    plan,
    price: cents({ Basic: 30, Plus: 50, Premium: 75 }[plan] + 25 * random()),
    allowance: random.pick([5, 10, 20, 50, 100]),
    tenureDays: waiting(random, 800) % 3000,
    // A few are far younger than the rest, and a few have far longer contracts.
    ageDays: random() < 0.004 ? whole(random, 16 * 365, 20 * 365) : whole(random, 23 * 365, 75 * 365),
    contractDays: random() < 0.005 ? whole(random, 1000, 1800) : whole(random, 1, 730),
  };
}

/** The customer as seen on `day`: how they have behaved, their true probability, and whether they turn out a hit. */
export function observe(random, business, customer, day) {
  const seen = {
    ...customer,
    day,
    tickets: waiting(random, 1.6),
    idleDays: Math.min(waiting(random, 25), customer.tenureDays),
    satisfaction: Math.max(0, Math.min(10, Math.round(6 + 2.3 * random.normal()))),
    used: cents(customer.allowance * random()),
  };
  const probability = sigmoid(business.drivers.reduce((sum, name) => sum + EFFECTS[name](seen), business.intercept));
  return { ...seen, probability, hit: random() < probability, daysSinceOutcome: whole(random, 1, 365) };
}

/** One record for each of `count` customers on `day`. */
export const customersOn = (random, business, day, count) =>
  Array.from({ length: count }, (_, at) => observe(random, business, newCustomer(random, at + 1), day));

/** One record for each customer on each of `days`. Hits are gone by the next, and newcomers take their places. */
export function customersOver(random, business, days, count) {
  const records = customersOn(random, business, days[0], count);
  let issued = count;
  for (const day of days.slice(1)) {
    for (const last of records.slice(-count)) {
      const passed = day - last.day;
      const customer = last.hit
        ? { ...newCustomer(random, ++issued), tenureDays: whole(random, 0, passed) }
        : {
            ...last,
            tenureDays: last.tenureDays + passed,
            ageDays: last.ageDays + passed,
            contractDays: last.contractDays > passed ? last.contractDays - passed : last.contractDays - passed + 730,
          };
      records.push(observe(random, business, customer, day));
    }
  }
  return records;
}
