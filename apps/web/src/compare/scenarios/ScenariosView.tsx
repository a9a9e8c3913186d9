export default function ScenariosView() {
  return null;
}
