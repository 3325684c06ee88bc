import './tests.css';
import { ListChecks } from 'lucide-preact';
import { registerOverlay } from '../canvas/overlay';
import { run, stepActions } from '../debug';
import { Button, IconButton } from '../kit';
import {
  current,
  openPage,
  registerAssetSection,
  registerCommand,
  registerMenuItems,
  registerPage,
  registerSlotItem,
} from '../shell';
import { CoverageBanner, coverageOverlay, showCoverage } from './coverage';
import { expectMenu } from './expect';
import { Progress, TestsPage } from './page';
import { saveAsTest } from './save';
import { ExpectationsSection } from './section';
import { coverage, listen, runTests } from './session';

const canBeSaved = () => run.value !== undefined && run.value.kind !== 'game';

const SaveButton = () =>
  canBeSaved() ? (
    <Button small icon={ListChecks} onClick={saveAsTest}>
      Save as a test
    </Button>
  ) : null;
stepActions.value = [...stepActions.value, SaveButton];

registerPage({ id: 'tests', title: 'Tests', component: TestsPage });
registerAssetSection({ id: 'expectations', kind: 'scenario', component: ExpectationsSection, order: 80 });
registerMenuItems(expectMenu, 70);
registerOverlay(coverageOverlay);
registerSlotItem({
  id: 'tests',
  slot: 'toolbar',
  order: 90,
  component: () => <IconButton icon={ListChecks} label="Tests" onClick={() => openPage('tests')} />,
});
registerSlotItem({ id: 'coverage', slot: 'banner', component: CoverageBanner });
registerSlotItem({ id: 'test-progress', slot: 'status', component: () => (current.value ? <Progress /> : null) });

registerCommand({
  id: 'tests.run',
  title: 'Run all tests',
  run: () => {
    openPage('tests');
    return runTests();
  },
});
registerCommand({ id: 'tests.save', title: 'Save as a test', when: () => canBeSaved(), run: saveAsTest });
registerCommand({
  id: 'tests.coverage',
  title: 'Show or hide coverage',
  when: () => coverage.value.length > 0,
  run: () => (showCoverage.value = !showCoverage.value),
});

listen();
