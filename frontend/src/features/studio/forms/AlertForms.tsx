import type { NodeFormProps } from "./useForm";

export function NodeAlertsForm({ name }: NodeFormProps) {
  return name;
}

export function WorkflowAlertsForm({ name }: NodeFormProps) {
  return name;
}
