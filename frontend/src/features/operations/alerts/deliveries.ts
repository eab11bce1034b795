import type { Alert } from "@/shared/alerts/api";
import { formatTime } from "@/shared/time/format";

type Delivery = Alert["deliveries"][number];

export const recipientOf = ({ to, owner }: Delivery) => (owner ? `${owner} (owner)` : to);

export const isStuck = ({ state, problem }: Delivery) =>
  state === "given_up" || (state === "pending" && problem !== "");

export function deliveryWords(delivery: Delivery, timezone: string): string {
  const { state, problem, sent_at, next_at } = delivery;
  const at = formatTime(sent_at ?? next_at ?? new Date().toISOString(), timezone, {
    seconds: true,
  });
  switch (state) {
    case "sent":
      return `Sent at ${at}. ${problem}`;
    case "pending":
      return problem ? `Not sent yet. ${problem} The next try is at ${at}.` : "Being sent.";
    case "given_up":
      return `Not sent, and given up. ${problem}`;
    case "app_only":
      return `In the app only. ${problem}`;
  }
}
