// The small controls that all panels share.
import { type IconNode, X } from "lucide";
import { type ButtonHTMLAttributes, type ComponentChildren, h } from "preact";
import { useEffect, useRef } from "preact/hooks";

export function Icon({ of }: { of: IconNode }) {
  return <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">{of.map(([tag, attributes]) => h(tag, attributes as object))}</svg>;
}

/** The style that gives an icon one of the painter's colours. */
export const inked = (ink: string) => ({ "--ink": `var(--${ink})` });

interface ButtonProps extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "icon"> {
  icon?: IconNode;
  /** For a button with no words of its own, or whose words a phone hides. */
  label?: string;
}

export function Button({ icon, label, children, ...rest }: ButtonProps) {
  return (
    <button type="button" aria-label={label} title={label} {...rest}>
      {icon && <Icon of={icon} />}
      {children !== undefined && <span>{children}</span>}
    </button>
  );
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose} onClick={({ target }) => target === dialog.current && onClose()}>
      <div class="sheet">
        <div class="heading">
          <h2>{title}</h2>
          <Button class="quiet" icon={X} label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** A button that opens the browser's file picker. */
export function FilePicker({ onFiles, ...rest }: ButtonProps & { onFiles: (files: File[]) => void }) {
  const input = useRef<HTMLInputElement>(null);

  function take({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    onFiles([...(currentTarget.files ?? [])]);
    // The same file may be picked again.
    currentTarget.value = "";
  }

  return (
    <>
      <Button {...rest} onClick={() => input.current?.click()} />
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}
