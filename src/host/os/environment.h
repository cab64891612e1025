// Names of environment variables that both the library and the program use.
#ifndef NINE_HOST_OS_ENVIRONMENT_H
#define NINE_HOST_OS_ENVIRONMENT_H

// The variable from which the command line reads a password. Child processes do not inherit it.
#define PASSWORD_VARIABLE "NINESIGHT_PASSWORD"

#endif
