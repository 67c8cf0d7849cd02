// A state machine given as a table.
'use strict';

/**
 * @template {string} State
 * @template {string} Event
 */
class Machine {
  #transitions;

  /**
   * @param {Record<State, Partial<Record<Event, State>>>} transitions Where each event leads from each state.
   * @param {State} state
   */
  constructor(transitions, state) {
    this.#transitions = transitions;
    this.state = state;
  }

  /**
   * An event that the current state does not list changes nothing.
   * @param {Event} event
   */
  send(event) {
    this.state = this.#transitions[this.state][event] ?? this.state;
  }
}

module.exports = { Machine };
