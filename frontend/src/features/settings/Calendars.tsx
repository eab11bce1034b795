export function Calendars() {
  return null;
}
