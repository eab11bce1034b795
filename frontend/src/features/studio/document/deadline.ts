export interface Deadline {
  by?: string;
  days_later?: number;
  within?: string;
  margin?: string;
}
