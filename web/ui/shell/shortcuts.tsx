import { formatKeys, openDialog, Section } from '../kit';
import { commands, keysOf } from './commands';

/** Lists every command that has keys, by group. */
export function showShortcuts() {
  const bound = commands.value.filter((command) => keysOf(command).length > 0);
  const groups = [...new Set(['General', 'Building', ...bound.map(({ group = 'General' }) => group)])];
  return openDialog({ title: 'Keyboard shortcuts', wide: true }, () => (
    <div class="shortcuts">
      {groups.map((name) => (
        <Section key={name} title={name}>
          <dl>
            {bound
              .filter(({ group = 'General' }) => group === name)
              .map((command) => (
                <div key={command.id} class="row">
                  <dt class="grow">{command.title}</dt>
                  <dd>
                    <kbd>{formatKeys(keysOf(command)[0] ?? '')}</kbd>
                  </dd>
                </div>
              ))}
          </dl>
        </Section>
      ))}
    </div>
  ));
}
