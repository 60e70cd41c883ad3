import type { Child } from "../types.js";

type Attributes = Record<string, unknown>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes?: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag];
export function svg(tag: string, attributes?: Attributes, ...children: Child[]): SVGElement;
export function button(
  label: Child,
  onclick: ((event: Event) => unknown) | null,
  attributes?: Attributes,
): HTMLButtonElement;
export function field(label: Child, control: HTMLElement): HTMLElement;
export function select(
  choices: [string | number, string | number][],
  chosen?: unknown,
  attributes?: Attributes,
): HTMLSelectElement;
export function redraw(element: HTMLElement, ...children: Child[]): void;
export function announce(text: string): void;
export function attempt(alert: HTMLElement, work: () => unknown): (event?: Event) => Promise<void>;
export function alertLine(): HTMLElement;
export function dialog(parent: HTMLElement, title: string, ...children: Child[]): HTMLDialogElement;
export function copyButton(label: string, text: () => string): HTMLButtonElement;
export function sleep(ms: number): Promise<void>;
