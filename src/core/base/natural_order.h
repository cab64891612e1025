// The order of input paths, shared by directories and archives.
#ifndef NINE_BASE_NATURAL_ORDER_H
#define NINE_BASE_NATURAL_ORDER_H

// Compares two paths component by component in natural order, with a result like strcmp()'s. page2
// precedes page10, Scan.png precedes "Scan 2.png", and case and leading zeros only break ties.
int natural_compare(const char *left, const char *right);

#endif
