import { useLayoutEffect, useState } from 'preact/hooks';

/** The latest answer of `load`, which runs again when its inputs change. The old answer stays until then. */
export function useLoaded<T>(load: () => Promise<T>, inputs: unknown[]): { data?: T; error?: string } {
  const [answer, setAnswer] = useState<{ data?: T; error?: string }>({});
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (data) => wanted && setAnswer({ data }),
      (error: Error) => wanted && setAnswer({ error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}
