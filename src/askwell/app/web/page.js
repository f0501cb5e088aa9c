// Starts the tabs that the server has models for, and switches between them.

import { AskTab } from "./ask.js";
import { PlayTab } from "./play.js";

const STORAGE_KEY = "askwell:tab";
const served = await (await fetch("tabs")).json();
const nameOf = (tab) => tab.getAttribute("aria-controls");
const tabs = [...document.querySelectorAll("[role=tab]")].filter((tab) => served[nameOf(tab)]);

function open(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    document.getElementById(nameOf(tab)).hidden = tab !== chosen;
  }
  sessionStorage.setItem(STORAGE_KEY, nameOf(chosen));
}

if (served.play) new PlayTab().start();
if (served.ask) new AskTab(served).start();
for (const tab of tabs) Object.assign(tab, { hidden: false, onclick: () => open(tab) });
open(tabs.find((tab) => nameOf(tab) === sessionStorage.getItem(STORAGE_KEY)) ?? tabs[0]);
