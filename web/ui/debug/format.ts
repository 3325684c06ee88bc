import { stringifyJson } from '../project';
import type { Json } from '../wire';

/** A length of world time: "0.25 s", "12.5 s", "3:07", "4 h 43 min". */
export function formatSeconds(seconds: number): string {
  if (seconds < 100) return `${Number(seconds.toFixed(seconds < 1 ? 2 : 1))} s`;
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return hours > 0 ? `${hours} h ${minutes} min` : `${minutes}:${String(whole % 60).padStart(2, '0')}`;
}

export function formatBytes(bytes: number): string {
  if (bytes < 1 << 20) return `${Math.ceil(bytes / 1024)} KiB`;
  return `${Number((bytes / (1 << 20)).toFixed(bytes < 10 << 20 ? 1 : 0))} MiB`;
}

export function formatNumber(value: number): string {
  if (Number.isInteger(value)) return String(value);
  return String(Number(Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)));
}

const isVector = (value: Json[]) => value.length === 3 && value.every((item) => typeof item === 'number');

/** A key's value, short enough to read as it changes. */
export function formatValue(value: Json | undefined): string {
  if (value === null || value === undefined) return 'unset';
  if (typeof value === 'number') return formatNumber(value);
  if (value === '' || (Array.isArray(value) && value.length === 0)) return 'empty';
  if (!Array.isArray(value)) return typeof value === 'object' ? stringifyJson(value) : String(value);
  if (isVector(value)) return (value[2] === 0 ? value.slice(0, 2) : value).map((n) => Number(n).toFixed(1)).join(', ');
  return `[${value.map(formatValue).join(value.some(Array.isArray) ? '; ' : ', ')}]`;
}
