export interface CheckRule {
  blocking?: boolean;
}
