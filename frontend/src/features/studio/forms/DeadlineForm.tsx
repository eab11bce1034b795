import type { NodeFormProps } from "./useForm";

export function DeadlineForm({ name }: NodeFormProps) {
  return name;
}
