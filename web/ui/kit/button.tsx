import type { LucideIcon } from 'lucide-preact';
import type { ComponentProps } from 'preact';

/** An icon from lucide-preact. */
export type Icon = LucideIcon;

/** Joins the class names that apply. */
export const classes = (...names: (string | false | null | undefined)[]) => names.filter(Boolean).join(' ');

export type ButtonProps = Omit<ComponentProps<'button'>, 'icon' | 'class' | 'title'> & {
  kind?: 'primary' | 'danger' | 'quiet';
  small?: boolean;
  icon?: Icon;
  class?: string;
  title?: string;
};

export function Button({ kind, small, icon: Glyph, class: extra, children, ...rest }: ButtonProps) {
  return (
    <button type="button" class={classes('button', kind, small && 'small', extra)} {...rest}>
      {Glyph && <Glyph aria-hidden="true" />}
      {children}
    </button>
  );
}

/** A button that shows only an icon; its label is its tooltip and its accessible name. */
export function IconButton({ label, class: extra, ...rest }: ButtonProps & { icon: Icon; label: string }) {
  return <Button kind="quiet" aria-label={label} title={label} class={classes('icon-only', extra)} {...rest} />;
}
