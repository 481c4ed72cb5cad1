<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>urn:kodranni:{{ slug }}</id>
<title>{{ name }}</title>
<author><name>{{ name }}</name></author>
<updated>{{ (chapters[-1].day if chapters else "2000-01-01") }}T00:00:00Z</updated>
<link href="{{ address }}index.html"/>
<link rel="self" href="{{ address }}feed.xml"/>
{% for chapter in chapters | reverse %}
<entry>
<id>urn:kodranni:{{ slug }}:{{ chapter.session }}</id>
<title>{{ chapter.title or "Game session " ~ chapter.session }}</title>
<updated>{{ chapter.day }}T00:00:00Z</updated>
<link href="{{ address }}sessions/{{ chapter.session }}/story.html"/>
<summary>{% for tale in chapter.tales %}{{ (tale.detail if tale.motif == "story" else tale.text) | plain_words | truncate(300) }} {% endfor %}</summary>
</entry>
{% endfor %}
</feed>
