import { computed, signal } from '@preact/signals';
import { storedSignal } from './stored';

export type Theme = 'dark' | 'light';

export const themeChoice = storedSignal<Theme | 'system'>('theme', 'dark');

const lightQuery = matchMedia('(prefers-color-scheme: light)');
const systemIsLight = signal(lightQuery.matches);
lightQuery.addEventListener('change', () => {
  systemIsLight.value = lightQuery.matches;
});

/** The theme in use. By the time anything reads it, the page's CSS variables are that theme's. */
export const theme = computed<Theme>(() => {
  const light = themeChoice.value === 'system' ? systemIsLight.value : themeChoice.value === 'light';
  const name = light ? 'light' : 'dark';
  document.documentElement.dataset.theme = name;
  return name;
});
theme.subscribe(() => {});

const colors = new Map<string, string>();

/** Gives a colour of theme.css for drawing on a canvas: `themeColor('accent')`. It subscribes to the theme. */
export function themeColor(name: string): string {
  const key = `${theme.value} ${name}`;
  const color = colors.get(key) || getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  colors.set(key, color);
  return color;
}
