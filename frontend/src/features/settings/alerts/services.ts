import type { Channel } from "@/shared/alerts/api";

export type Service = Channel["service"];

export const SERVICES: Record<Service, { label: string; help: string; example: string }> = {
  email: {
    label: "Email",
    help: "The workspace's first email channel also mails the owners of nodes.",
    example: "",
  },
  slack: {
    label: "Slack",
    help: "In a Slack app, turn on Incoming Webhooks and add one for the channel.",
    example: "https://hooks.slack.com/services/T…/B…/…",
  },
  teams: {
    label: "Teams",
    help: "In the channel's Workflows, add the one that posts when a webhook is called.",
    example: "https://….api.powerplatform.com/…/invoke?…&sig=…",
  },
  dingtalk: {
    label: "DingTalk",
    help: "Add a custom robot to the group, secured by a signature. DingTalk does not report a wrong one, so see that the test arrives.",
    example: "https://oapi.dingtalk.com/robot/send?access_token=…",
  },
  feishu: {
    label: "Feishu",
    help: "Add a custom bot to the group, without a signature check. Lark's URLs work too.",
    example: "https://open.feishu.cn/open-apis/bot/v2/hook/…",
  },
  webhook: {
    label: "Webhook",
    help: "It is sent a POST of JSON with title, message and type.",
    example: "https://example.com/hook?token=…",
  },
};

export const SECURITIES = [
  { value: "starttls", label: "STARTTLS", port: "587" },
  { value: "ssl", label: "TLS", port: "465" },
  { value: "insecure", label: "None", port: "25" },
];

export const NO_FIELDS = {
  url: "",
  secret: "",
  host: "",
  port: "",
  security: "starttls",
  user: "",
  password: "",
  from: "",
  to: "",
};
export type Fields = typeof NO_FIELDS;

export const usualPort = (security: string) =>
  SECURITIES.find(({ value }) => value === security)?.port;

/** What the server takes. It is empty until the service's main field is filled in. */
export function urlOf(service: Service, fields: Fields): string {
  const [url, secret, host] = [fields.url.trim(), fields.secret.trim(), fields.host.trim()];
  if (service === "dingtalk" && url && secret) return `${url}&secret=${encodeURIComponent(secret)}`;
  if (service !== "email") return url;
  if (!host) return "";
  const { user, password, security, from, to } = fields;
  const login =
    user.trim() && `${encodeURIComponent(user.trim())}:${encodeURIComponent(password)}@`;
  const query = Object.entries({
    // Or Apprise would guess the server from the name.
    smtp: host,
    mode: security,
    from: from.trim(),
    to: to
      .split(/[\s,;]+/)
      .filter(Boolean)
      .join(","),
  }).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return `mailto://${login}${host}:${fields.port.trim() || usualPort(security)}?${query.join("&")}`;
}
