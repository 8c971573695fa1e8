// Starts the site.

import { startSession } from "./session/account.js";
import { startInbox } from "./session/inbox.js";
import { startAlerts } from "./shell/alerts.js";
import { startHeader } from "./shell/header.js";
import { startRouter } from "./shell/router.js";
import { guardPresses } from "./ui/presses.js";

guardPresses();
startHeader();
startAlerts();
startSession();
startInbox();
startRouter();
