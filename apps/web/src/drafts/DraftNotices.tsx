export function DraftNotices() {
  return null;
}
