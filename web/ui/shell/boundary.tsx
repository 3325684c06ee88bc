import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { Button, Empty } from '../kit';

/** Keeps a fault in one panel from taking the rest of the page, and its unsaved edits, with it. */
export function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary(reportError);
  if (!error) return <>{children}</>;
  return (
    <Empty>
      This could not be shown. Your work is safe.
      <Button onClick={retry}>Try again</Button>
    </Empty>
  );
}
