#include "runtimes/io/address.h"

#include "core/status.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>

static const char unix_prefix[] = "unix:";

static bool has_control_character(const char *text) {
    while ((unsigned char)*text >= ' ' && *text != 0x7f)
        text++;
    return *text != '\0';
}

static const char *parse_path(const char *path, struct address *address) {
    size_t size = strlen(path);
    if (size == 0 || size >= sizeof((struct sockaddr_un){0}).sun_path)
        return "the path of a Unix socket must be 1 to 107 bytes long";
    address->is_unix = true;
    memcpy(address->name, path, size + 1);
    return NULL;
}

static const char *parse_host_and_port(const char *host, struct address *address) {
    const char *colon = strrchr(host, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (digits == 0 || digits > 5 || colon[1 + digits] || strtol(colon + 1, NULL, 10) > 65535)
        return "it must end in a port from 0 to 65535, as in 127.0.0.1:80";
    size_t size = (size_t)(colon - host);
    if (size >= 2 && host[0] == '[' && colon[-1] == ']') {
        host++;
        size -= 2;
    } else if (memchr(host, ':', size)) {
        return "an IPv6 address needs brackets, as in [::1]:80";
    }
    if (size == 0 || size >= sizeof address->name)
        return "it needs a host of 1 to 255 bytes, such as 127.0.0.1, or 0.0.0.0 to listen on all";
    address->port = (int)strtol(colon + 1, NULL, 10);
    memcpy(address->name, host, size);
    return NULL;
}

int32_t ac_address_parse(actium_runtime *rt, const char *text, struct address *address) {
    *address = (struct address){0};
    if (has_control_character(text))
        return ac_refuse(rt, ACTIUM_INVALID_ARGUMENT,
                         "an address must not contain a control character");
    const char *fault = strncmp(text, unix_prefix, strlen(unix_prefix)) == 0
                            ? parse_path(text + strlen(unix_prefix), address)
                            : parse_host_and_port(text, address);
    return fault ? ac_refuse(rt, ACTIUM_INVALID_ARGUMENT, "\"%.300s\" is not an address: %s", text,
                             fault)
                 : ACTIUM_OK;
}

int ac_address_format(const struct address *address, char *text, size_t capacity) {
    if (address->is_unix)
        snprintf(text, capacity, "%s%s", unix_prefix, address->name);
    else if (strchr(address->name, ':'))
        snprintf(text, capacity, "[%s]:%d", address->name, address->port);
    else
        snprintf(text, capacity, "%s:%d", address->name, address->port);
    return (int)strlen(text);
}

int32_t ac_host_check(actium_runtime *rt, const char *host) {
    if (!*host || strlen(host) > ACTIUM_MAX_NAME || has_control_character(host))
        return ac_refuse(rt, ACTIUM_INVALID_ARGUMENT,
                         "a host's name must be 1 to 255 bytes with no control character");
    return ACTIUM_OK;
}

bool ac_host_is_numeric(const char *host) {
    struct in6_addr parsed;
    return inet_pton(AF_INET, host, &parsed) == 1 || inet_pton(AF_INET6, host, &parsed) == 1;
}
