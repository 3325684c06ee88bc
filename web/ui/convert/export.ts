import { download } from '../kit';
import { project } from '../project';
import type { ExportRequest, Ref } from '../wire';
import { showReport } from './report';

const extensions = { espalier: 'json', btcpp: 'xml', btcpp4: 'xml' };

/** Saves an asset with all that it needs, or else the whole project, as a file. */
export async function exportFile(format: ExportRequest['format'], asset?: Ref) {
  const { text, notes, refused } = await project.call('convert.export', { format, asset });
  if (refused.length > 0) {
    const lines = refused.map(({ asset, part, message }) => ({
      kind: 'refused',
      subject: asset.name,
      message,
      places: asset.kind === 'tree' ? [{ tree: asset.name, part }] : [],
    }));
    void showReport('Nothing was exported', 'Replace or disable these parts, then export again.', lines);
    return;
  }
  const name = `${asset?.name ?? 'project'}.${extensions[format]}`;
  download(name, new Blob([text], { type: `application/${extensions[format]}` }));
  if (notes.length > 0) void showReport(`Exported ${name}`, 'The file differs from the tree in these ways.', notes);
}
