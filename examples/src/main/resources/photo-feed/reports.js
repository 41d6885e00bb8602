// Reporting a post, a comment or a user, and the moderators' queue of those reports.
import { api } from './api.js';
import { askFor } from './dialogs.js';
import { ago, avatar, button, el, endlessList, field, focusOn, form, heading, linkTo, nameplate } from './widgets.js';

/** The kind is 'post', 'comment' or 'user'. A second report of the same thing changes nothing. */
export function reportButton(kind, id) {
  const control = button('button.quiet', 'Report', async () => {
    const fields = [
      field('What is wrong?', 'textarea', { name: 'text', rows: 3, required: true }),
      el('p.hint', {}, 'Only moderators see who reported it.'),
    ];
    const sent = await askFor(`Report this ${kind}`, 'Send', fields, (body) => api('POST', 'reports', { [kind]: id.value }, body));
    if (sent) focusOn(outcomeInPlaceOf(control, sent.changed ? 'Reported' : 'Already reported'));
  });
  return control;
}

function outcomeInPlaceOf(control, text) {
  const outcome = el('span.settled', {}, text);
  control.replaceWith(outcome);
  return outcome;
}

/** The open reports or, given a handle or an id, all reports about that user. */
export async function reportsPage(show, about) {
  const name = el('input', { name: 'value', placeholder: '@handle or id', ariaLabel: 'Reports about', value: about ?? '', required: true });
  const search = form('form.search', 'History', [name], (values) => show(linkTo('reports', values)));
  const empty = about ? 'There are no reports about this user.' : 'There are no open reports.';
  return [heading('Reports'), search, await endlessList('reports', about ? { about } : {}, (item) => reportCard(item, show), { empty })];
}

function reportCard({ report, author, reporter }, show) {
  const { target, content, status } = report;
  const kind = target.kind?.toLowerCase() ?? 'user';
  const query = { [kind]: target.value };
  const user = author ?? { name: report.author.value };
  const toggle = (path, subject, isOn, [on, off]) =>
    button('button', isOn ? off : on, () => api(isOn ? 'DELETE' : 'PUT', path, subject).then(() => show()));
  const close = button('button.primary', 'Close', async () => {
    await api('DELETE', 'reports', query);
    focusOn(outcomeInPlaceOf(close, 'Closed'));
  });
  return el('div.card.report', { id: `report-${report.reporter.value}-${kind}-${target.value}` },
    el('div.identity', {},
      el('div.person', {}, avatar(user), nameplate(user, user.handle ? `@${user.handle}` : report.author.value)),
      status.isEdited && el('span.badge', {}, 'Edited since'),
      status.isTakenDown && el('span.badge', {}, 'Taken down'),
      status.isDeleted && el('span.badge', {}, 'Deleted'),
      status.isAuthorSuspended && el('span.badge', {}, 'Suspended')),
    el('blockquote', {},
      ...content.imageUrls.map((src) => el('img.thumbnail', { src, alt: 'Reported picture' })),
      el('p.text', { dir: 'auto' }, [content.title, content.handle && `@${content.handle}`, content.text].filter(Boolean).join('\n'))),
    el('div', {},
      el('p.hint', {}, el('span', { dir: 'auto' }, reporter?.name ?? report.reporter.value), ` reported this ${kind} ${ago(report.at)}:`),
      el('p.text', { dir: 'auto' }, report.reason)),
    el('div.actions', {},
      kind !== 'user' && !status.isDeleted && toggle('takedown', query, status.isTakenDown, ['Take down', 'Restore']),
      toggle('suspension', { user: report.author.value }, status.isAuthorSuspended, ['Suspend', 'Reinstate']),
      report.resolvedAt ? el('span.settled', {}, 'Closed') : close));
}
