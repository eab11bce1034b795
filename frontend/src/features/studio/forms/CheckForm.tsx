import type { NodeFormProps } from "./useForm";

export function CheckForm({ name }: NodeFormProps) {
  return name;
}
