import { Plus } from 'lucide-preact';
import { Button } from '../kit';

export function AddButton({ children, onClick }: { children: string; onClick: () => unknown }) {
  return (
    <Button small class="start" icon={Plus} onClick={onClick}>
      {children}
    </Button>
  );
}
