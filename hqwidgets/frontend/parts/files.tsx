import type { ComponentChildren } from "preact";
import { useLink } from "../context";
import type { ExportArgs } from "../wire";
import { Button } from "./controls";

export function saveFile(name: string, content: BlobPart) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** It fails for what cannot be opened, as a folder cannot. */
export const inBase64 = (file: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,").slice(1).join(""));
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

export function Download(props: {
  format: ExportArgs["format"];
  secrets?: boolean;
  adventure?: string;
  children: ComponentChildren;
}) {
  const link = useLink();
  const download = async () => {
    const { format, secrets = false, adventure } = props;
    const file = await link.ask("export", { format, secrets, adventure });
    if (file)
      saveFile(
        file.name,
        Uint8Array.from(atob(file.data), (letter) => letter.charCodeAt(0)),
      );
  };
  return <Button onTap={download}>{props.children}</Button>;
}

export function FilePicker(props: {
  accept?: string;
  multiple?: boolean;
  onPick(...files: File[]): unknown;
  children: ComponentChildren;
}) {
  return (
    <label class="button">
      {props.children}
      <input
        class="sr"
        type="file"
        accept={props.accept}
        multiple={props.multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) props.onPick(...currentTarget.files);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}
