<!-- Sends each key to whatever it is meant for, unless a field, a menu or a dialog has the keyboard. -->
<script lang="ts">
  import { actionOf, fileCommandFor } from '../actions';
  import { leaveField, modifiersOf } from '../input';
  import { useServices } from '../state/services';

  const services = useServices();
  const { editor, generator, tracer } = services;

  const PICKER = '[data-popover-content]';
  const POPUPS = `[role="menu"], [role="alertdialog"], ${PICKER}`;
  const MODIFIERS = ['Shift', 'Alt', 'Control', 'Meta'];

  /** What a key does outside text fields, if anything. */
  function handlerOf(event: KeyboardEvent, target: Element): (() => void) | undefined {
    if (target.matches('button, input') && (event.key === ' ' || event.key === 'Enter')) return undefined;
    if (target.matches('input') && event.key.startsWith('Arrow')) return undefined;
    if (event.key === ' ') return () => editor.send({ kind: 'space', held: true });
    if (event.key === '/') return () => generator.focusRequests++;
    if (event.key === 'Escape' && generator.isOpen) return () => generator.close();
    if (event.key === 'Escape' && tracer.isActive) return () => tracer.cancel();
    if (event.key === 'Enter' && generator.canAccept) return () => generator.submit();
    const { guide } = editor.selection;
    if (event.key === 'Enter' && guide && tracer.isActive && !tracer.progress) return () => tracer.trace(guide);
    const command = editor.commandFor(event);
    return command ? () => editor.run(command) : undefined;
  }

  function press(event: KeyboardEvent): void {
    if (MODIFIERS.includes(event.key)) return editor.send({ kind: 'modifiers', modifiers: modifiersOf(event) });
    const target = event.target instanceof Element ? event.target : document.body;
    // A webview may reload on these, which would lose the document.
    if (event.key === 'F5' || (modifiersOf(event).ctrl && event.code === 'KeyR')) event.preventDefault();
    const popup = target.closest(POPUPS);
    // The colour picker keeps its plain keys, but saving and undoing work from inside it.
    if (event.defaultPrevented || (popup && !(popup.matches(PICKER) && modifiersOf(event).ctrl))) return;

    const isTyping = target.matches('input[type="text"]');
    const fileCommand = fileCommandFor(event);
    if (isTyping && (fileCommand === undefined || fileCommand === 'paste')) return;
    const handler = fileCommand ? actionOf(fileCommand, services).run : handlerOf(event, target);
    if (handler) event.preventDefault();
    handler?.();
  }

  function release(event: KeyboardEvent): void {
    if (MODIFIERS.includes(event.key)) editor.send({ kind: 'modifiers', modifiers: modifiersOf(event) });
    if (event.key === ' ') editor.send({ kind: 'space', held: false });
  }

  /** A control that is used with the pointer doesn't take the keyboard, so Space and the arrows still reach the canvas. */
  function keepFocus(event: MouseEvent): void {
    const button = event.target instanceof Element ? event.target.closest('button') : null;
    if (!button || button.closest(POPUPS)) return;
    event.preventDefault();
    if (!button.form && !button.ariaHasPopup) leaveField();
  }

  function giveBackFocus({ target }: PointerEvent): void {
    const isControl = target instanceof HTMLInputElement && target.type !== 'text' && !target.closest(POPUPS);
    if (isControl) target.blur();
  }
</script>

<svelte:window
  onmousedown={keepFocus}
  onpointerup={giveBackFocus}
  onkeydown={press}
  onkeyup={release}
  onblur={() => editor.send({ kind: 'space', held: false })}
/>
