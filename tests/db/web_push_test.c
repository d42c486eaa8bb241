#include "tests/engine/fixtures.h"

#include "base/destinations.h"
#include "system/web_push.h"

#include <sodium.h>
#include <string.h>

static void decode(const char *text, uint8_t *out, size_t size)
{
    size_t length = 0;
    sodium_base642bin(out, size, text, strlen(text), NULL, &length, NULL,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    assert_int_equal(length, size);
}

static void encryption_gives_the_example_of_rfc_8291(void **state)
{
    (void)state;
    PushKey key;
    BrowserKeys browser;
    uint8_t salt[PUSH_SALT_BYTES];
    decode("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw", key.private_key, PUSH_PRIVATE_BYTES);
    decode("BP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A8",
           key.public_key, PUSH_PUBLIC_BYTES);
    decode("BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
           browser.public_key, PUSH_PUBLIC_BYTES);
    decode("BTBZMqHH6r4Tts7J_aSIgg", browser.auth, PUSH_AUTH_BYTES);
    decode("DGv6ra1nlYgDCS1FRnbzlw", salt, sizeof salt);
    g_autoptr(GString) body = g_string_new("");
    assert_true(push_encrypt("When I grow up, I want to be a watermelon", &browser, &key, salt, body));
    g_autofree char *text = base64url(body->str, body->len);
    assert_string_equal(text,
                        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_"
                        "c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAmS6TlzAC8wEqKK6PBru3jl7A_"
                        "yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_Qulcy4a-fN");
}

static void an_endpoint_must_be_at_a_known_push_service(void **state)
{
    (void)state;
    static const char *const known[] = {
        "https://fcm.googleapis.com/fcm/send/a",
        "https://android.googleapis.com/a",
        "https://jmt17.google.com/a",
        "https://updates.push.services.mozilla.com/wpush/v2/a",
        "https://web.push.apple.com/a",
        "https://wns2-db5p.notify.windows.com/w/?token=a%2b",
        "http://push.test:81/a",
    };
    static const char *const unknown[] = {
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.test/a",
        "https://fcm.googleapis.com@other.test/a",
        "https://other.test/.push.apple.com/",
        "https://notpush.apple.com/a",
        "https://other.test\\.push.apple.com/a",
        "https://other.test#.push.apple.com/a",
        "https://web.push.apple.com/a\n",
        "http://push.test:8/a",
        "",
    };
    char *const origins[] = {"http://push.test:81", NULL};
    for (int i = 0; i < COUNT_OF(known); i++)
        assert_non_null(push_service_of(known[i], origins));
    for (int i = 0; i < COUNT_OF(unknown); i++)
        assert_null(push_service_of(unknown[i], origins));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(encryption_gives_the_example_of_rfc_8291),
        cmocka_unit_test(an_endpoint_must_be_at_a_known_push_service),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
