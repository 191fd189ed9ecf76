// Generated logs of a subscription service, payments and usage, to try the page on.

import { asSample, DAY, isoDay, seeded } from "./sample.js";

const FIRST_DAY = Date.UTC(2024, 8, 1);
const SUBSCRIBERS = 1500;
const TERM_DAYS = 30;
/** The days from the first to the end of May, and of June. */
const LAST_DAYS = { known: 272, next: 302 };

/**
 * The same bytes every time, and next month's logs continue the known ones. Subscribers lose interest at a random
 * time, so a fall in usage foretells a lapse better than its level does.
 */
export function sampleLogs(month: keyof typeof LAST_DAYS): File[] {
  const random = seeded(30_001);
  const payments = ["Customer ID,Date,Expires,Plan,Amount,Auto-renew,Cancelled"];
  const usage = ["Customer ID,Date,Minutes,Skips"];
  const date = (day: number) => isoDay(FIRST_DAY + day * DAY);
  for (let subscriber = 0; subscriber < SUBSCRIBERS; subscriber++) {
    const note = (log: string[], day: number, ...cells: unknown[]) =>
      day <= LAST_DAYS[month] && log.push([`S${30_001 + subscriber}`, date(day), ...cells].join());
    const [plan, price] = random() < 0.6 ? ["Solo", 9.9] : ["Family", 16.9];
    const [renews, habit] = [random() < 0.65 ? "Yes" : "No", 0.1 + 0.3 * random()];
    let day = Math.floor(random() ** 2 * LAST_DAYS.next);
    const boredFrom = day - 260 * Math.log(random());
    while (day <= LAST_DAYS.next) {
      const expiry = day + TERM_DAYS;
      note(payments, day, date(expiry), plan, price, renews, "No");
      for (; day < expiry; day++) {
        const interest = day < boredFrom ? 1 : 0.4;
        if (random() < habit * interest)
          note(usage, day, Math.ceil(interest * (20 + 70 * random())), Math.floor((4 * random()) / interest));
      }
      if (random() < (expiry - 15 > boredFrom ? 0.45 : 0.02) + (renews === "No" ? 0.06 : 0)) {
        if (renews === "Yes") note(payments, expiry - Math.floor(12 * random()), date(expiry), plan, 0, renews, "Yes");
        break;
      }
      if (renews === "No") day += Math.floor(6 * random());
    }
  }
  const ending = month === "known" ? "" : "-next-month";
  return Object.entries({ payments, usage }).map(([name, lines]) =>
    asSample(new File([lines.join("\n")], `${name}${ending}.csv`)),
  );
}
