import type { InstanceDetail } from "@/shared/api/types";

export function Measurements({ instance }: { instance: InstanceDetail }) {
  return instance.node;
}
