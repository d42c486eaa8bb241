/* Sends e-mail by SMTP. libcurl blocks at the end of each message, which is why each channel has a thread. */
#include "db/actions/email.h"
#include "db/people/preferences.h"
#include "service/background/email_text.h"

#include <string.h>

/* With the header's name, an encoded word of this many bytes fits a line of 76. */
enum { ENCODED_WORD_BYTES = 39 };

/* RFC 2047. A word may not end within a character. */
static void add_subject(Delivery *delivery, const char *subject)
{
    g_autoptr(GString) value = g_string_new("");
    bool is_plain = g_str_is_ascii(subject) && strlen(subject) < 70 && !strstr(subject, "=?");
    for (const char *start = subject, *end = subject; !is_plain && *start; start = end) {
        while (*end && g_utf8_next_char(end) - start <= ENCODED_WORD_BYTES)
            end = g_utf8_next_char(end);
        g_autofree char *word = g_base64_encode((const guchar *)start, (gsize)(end - start));
        g_string_append_printf(value, "%s=?UTF-8?B?%s?=", value->len ? "\r\n " : "", word);
    }
    delivery_add_header(delivery, "Subject", is_plain ? subject : value->str);
}

static void add_headers(const DeliverySettings *settings, Delivery *delivery, const EmailText *text)
{
    const OutboxItem *item = delivery_item(delivery, 0);
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *date = g_date_time_format(now, "%a, %d %b %Y %H:%M:%S +0000");
    g_autofree char *from = g_strdup_printf("Tablas <%s>", settings->mail_from);
    g_autofree char *id =
        g_strdup_printf("<%s.%u%s>", item->id, delivery->items->len, strchr(settings->mail_from, '@'));
    g_autofree char *unsubscribe =
        g_strdup_printf("<%s/v1/email/unsubscribe/%s>", settings->url, text->unsubscribe_code);
    delivery_add_header(delivery, "Date", date);
    delivery_add_header(delivery, "From", from);
    delivery_add_header(delivery, "To", item->recipient);
    delivery_add_header(delivery, "Message-ID", id);
    add_subject(delivery, text->subject);
    delivery_add_header(delivery, "Auto-Submitted", "auto-generated");
    delivery_add_header(delivery, "Content-Language", text->language->code);
    if (*text->unsubscribe_code) {
        delivery_add_header(delivery, "List-Unsubscribe", unsubscribe);
        delivery_add_header(delivery, "List-Unsubscribe-Post", "List-Unsubscribe=One-Click");
    }
}

static bool load_email(const JobContext *context, Delivery *delivery)
{
    EmailText text;
    bool is_wanted = email_text(context, delivery, &text);
    if (is_wanted)
        add_headers(context->settings, delivery, &text);
    g_string_replace(text.body, "\n", "\r\n", 0);
    delivery->content = g_string_free(text.body, false);
    g_free(text.subject);
    return is_wanted;
}

/* The server's last refusal says more than libcurl's error does. */
static size_t keep_refusal(const char *line, size_t size, size_t count, void *context)
{
    Delivery *delivery = context;
    if (count && (line[0] == '4' || line[0] == '5'))
        text_copy(delivery->error, MIN(size * count + 1, sizeof delivery->error), line);
    return size * count;
}

static void begin_email(const JobContext *context, Delivery *delivery)
{
    const DeliverySettings *settings = context->settings;
    CURL *transfer = delivery->transfer;
    delivery->mime = allocated(curl_mime_init(transfer));
    curl_mimepart *part = allocated(curl_mime_addpart(delivery->mime));
    curl_mime_data(part, delivery->content, CURL_ZERO_TERMINATED);
    curl_mime_type(part, "text/plain; charset=UTF-8");
    curl_mime_encoder(part, "quoted-printable");
    delivery->recipients = allocated(curl_slist_append(NULL, delivery_item(delivery, 0)->recipient));
    curl_easy_setopt(transfer, CURLOPT_URL, settings->smtp_url);
    curl_easy_setopt(transfer, CURLOPT_MAIL_FROM, settings->mail_from);
    curl_easy_setopt(transfer, CURLOPT_MAIL_RCPT, delivery->recipients);
    curl_easy_setopt(transfer, CURLOPT_MIMEPOST, delivery->mime);
    curl_easy_setopt(transfer, CURLOPT_HEADERFUNCTION, keep_refusal);
    curl_easy_setopt(transfer, CURLOPT_HEADERDATA, delivery);
    /* A password never travels in the clear. */
    curl_easy_setopt(transfer, CURLOPT_USE_SSL,
                     strchr(settings->smtp_url, '@') ? (long)CURLUSESSL_ALL : (long)CURLUSESSL_NONE);
    if (settings->smtp_ca)
        curl_easy_setopt(transfer, CURLOPT_CAINFO, settings->smtp_ca);
}

/* 550 to 554 refuse this address or message for good. A refused password can be mended, so that is retried.
 */
static void retry_only_if_temporary(G_GNUC_UNUSED const JobContext *context, Delivery *delivery)
{
    bool is_refused =
        delivery->result == CURLE_SEND_ERROR && delivery->status >= 550 && delivery->status <= 554;
    if (is_refused || delivery_item(delivery, 0)->kind == NOTICE_TEST)
        delivery->next = NEVER;
}

static void record_test(Db *db, const Delivery *delivery)
{
    if (delivery_item(delivery, 0)->kind != NOTICE_TEST)
        return;
    g_autofree char *reply = g_strchomp(g_utf8_make_valid(delivery->error, -1));
    g_autofree char *error =
        g_strconcat(curl_easy_strerror(delivery->result), *reply ? ": " : "", reply, NULL);
    email_test_record(db, delivery->delivered ? "" : error);
}

static const ChannelHandlers EMAIL = {
    .channel = CHANNEL_EMAIL,
    .failure_event = "email_failed",
    .max_attempts = 32, /* about a day */
    .at_once_per_service = 4,
    .at_once_per_recipient = 1,
    .load = load_email,
    .begin = begin_email,
    .failed = retry_only_if_temporary,
    .record = record_test,
};

static Millis send_emails(const JobContext *context)
{
    return sender_run(context, &EMAIL);
}

const Job EMAIL_JOB = {"email", send_emails, NULL, sender_finish, sizeof(Sender)};
