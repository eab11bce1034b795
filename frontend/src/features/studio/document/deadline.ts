export interface Deadline {
  by?: string;
  margin?: string;
}
