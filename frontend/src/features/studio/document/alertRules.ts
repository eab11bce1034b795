export interface AlertRule {
  when?: string[];
  to?: string[];
}
