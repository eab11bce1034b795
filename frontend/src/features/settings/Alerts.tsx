import { Channels } from "./alerts/Channels";
import { OwnAddress } from "./alerts/OwnAddress";
import { Rules } from "./alerts/Rules";

export function Alerts() {
  return (
    <>
      <Channels />
      <Rules />
      <OwnAddress />
    </>
  );
}
