// The host table of the WebAssembly module.
#ifndef NINE_APPS_WEB_MODULE_BROWSER_HOST_H
#define NINE_APPS_WEB_MODULE_BROWSER_HOST_H

#include "host/host.h"

// Reads text from memory and classifies cells. It has no optional capability: the browser decodes
// and draws images itself.
extern const host_functions browser_host;

#endif
