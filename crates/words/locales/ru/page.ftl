### The page's own labels and messages.

page-title = Hexloop: песочница цикла событий Node.js

## The bar

top-lessons = Уроки
top-puzzles = Задачки
top-version = Версия Node
top-module = Вид модуля
top-compare = Сравнить
top-guess = Угадать
top-purpose = Что делает асинхронный код и почему
top-menu = Меню
top-view = Вид
top-present = Показ
top-stop-presenting = Закончить показ
top-settings = Настройки
top-help = Справка и клавиши
top-share = Поделиться
top-sharing = Копирование, встраивание, экспорт
top-open-full = Открыть в Hexloop
module-detect = Определять
module-detected = { $kind } (авто)
module-commonjs = CommonJS
module-es = ES-модуль
dialog-close = Закрыть

## Notices

notice-link-damaged = Ссылка повреждена или обрезана, поэтому её код показать нельзя. Попросите ссылку целиком. Редактор работает как обычно.
notice-link-too-large = Ссылка слишком велика: предел — 1 МиБ, а после распаковки — 2 МиБ.
notice-link-newer = Ссылка создана в более новом выпуске Hexloop. Обновите страницу, чтобы получить его.
notice-unknown-lesson = Урока или задачки «{ $name }» нет.
notice-no-course = Не удалось загрузить уроки и задачки. Проверьте соединение или обновите страницу.
notice-long-link = Символов в этой ссылке: { $count }, а некоторые чаты принимают не больше 2000. Если она обрежется, сократите программу или отправьте ссылку файлом.
notice-picture-failed = Не удалось сделать картинку. Проверьте соединение или обновите страницу.
notice-too-large-to-share = Программа слишком велика для ссылки или черновика: предел — 1 МиБ после сжатия.
notice-file-too-large = Файл { $name } не открыт: он больше 1 МиБ.
notice-file-not-text = Файл { $name } не открыт: это не текст в UTF-8.
notice-file-added = Файл { $name } добавлен как данные для программы. Как программа открываются только .js, .mjs и .cjs.
notice-file-removed = Файл { $name } удалён.
notice-cannot-save = Hexloop не может сохранить черновик: хранилище браузера заполнено или закрыто, либо черновик слишком велик. Всё остальное работает. Чтобы не потерять код, нажмите «Поделиться».
crash-saving = Страница остановилась из-за ошибки в Hexloop. Ваш код цел, и всё, что вы печатаете, по-прежнему сохраняется. Перезагрузите страницу, чтобы продолжить.
crash-not-saving = Страница остановилась из-за ошибки в Hexloop. Здесь ваш код не сохраняется, поэтому скопируйте его перед перезагрузкой.
crash-reload = Перезагрузить
notice-dismiss = Скрыть

## The code

code-region = Код
code-editor = Редактор кода: { $name }
code-go-to-line = К строке { $line }
file-add = Добавить файл
file-open = Открыть файл
file-rename = Переименовать или удалить { $name }
file-title = Переименовать файл
file-name = Имя файла
file-about = Программа может прочитать этот файл через fs или загрузить через require или import.
file-bad-name = Это имя занято или ведёт за пределы папки программы.
file-save = Сохранить
file-remove = Удалить этот файл
file-restore = Отменить
file-create = Создать { $name }
drafts-title = Черновики
drafts-about = Всё, что вы правите, хранится в этом браузере. Правка ссылки или урока начинает новый черновик и не трогает остальные.
drafts-fragile = Браузер может стереть своё хранилище. Safari делает это, если семь дней не заходить на сайт. Экспортируйте черновики, которые хотите сберечь.
drafts-export = Экспортировать все
drafts-import = Импортировать
drafts-search = Поиск по названиям и коду
drafts-none-found = Ни в одном черновике нет всех этих слов.
drafts-imported =
    { $count ->
        [0] Все эти черновики уже здесь.
       *[other] Добавлено черновиков: { $count }.
    }
drafts-import-unsaved = Хранилище браузера заполнено или заблокировано, поэтому часть этих черновиков пропадёт, когда вы закроете вкладку.
drafts-not-an-export = Файл { $name } — не экспорт черновиков Hexloop.
drafts-rename = Назвать этот черновик
drafts-name = Название черновика
drafts-final = Отменить это будет нельзя.
drafts-new = Новый черновик
drafts-delete = Удалить этот черновик
drafts-confirm = Удалить навсегда

## Lessons

course-position = Урок { $number } из { $count }
course-begin = Начать
course-onward = Дальше
course-previous-note = Предыдущее пояснение
course-previous = Предыдущий урок
course-done = пройден
course-next = Следующий урок
course-all = Все уроки
course-finished = Урок пройден.
course-changed = Вы изменили урок, а пояснения относятся к исходному.
course-restore = Вернуть урок
course-contrast = Показать разницу
course-leave = Закрыть урок
course-skip = Пропустить урок
course-loading = Загружаем…
course-progress = Пройдено { $done } из { $count }.
course-start = Начать с номера { $number }
course-resume = Продолжить с номера { $number }
course-notes = Пояснения: { $read } / { $count }

## Задачки

puzzle-position = Задачка { $number } из { $count }
puzzle-previous = Предыдущая задачка
puzzle-skip = Пропустить задачку
puzzle-next = Следующая задачка
puzzle-all = Все задачки
puzzle-leave = Закрыть задачку
puzzle-changed = Вы изменили задачку, поэтому ответ не засчитывается, а разбор относится к исходной.
puzzle-restore = Вернуть задачку
puzzle-solved = решена
puzzle-tried = была попытка, пока не решена
puzzle-progress = Расставьте строки вывода по порядку, а потом прочитайте разбор. Решено { $done } из { $count }.

## The loop

ring-title = Цикл событий
ring-iteration = итерация { $number }
ring-clock = Модельное время с запуска программы
ring-stack = стек вызовов
ring-empty = пусто
ring-before = до цикла событий
ring-internal = +{ $count } от Node
ring-sockets = Сокеты
ring-no-sockets = открытых нет
ring-holds = Процесс держат:
ring-sleeps = ждёт { $time }
ring-asleep = ждёт
ring-more = ещё { $count }
pool-title = Пул потоков
pool-idle = пусто
pool-busy = занято { $busy } из { $size }
pool-backlog = в очереди { $count }:

## Variables

values-title = Переменные
values-scope = Чьи значения показать
values-paused = { $call }, на паузе
values-not-begun = Сделайте шаг, и здесь появятся значения. Выберите любое, чтобы увидеть его историю.
values-none = Здесь их нет.
values-unknown = Hexloop не смог узнать значения на этом шаге.
values-store = текущий контекст
values-show-loss = Показать где
values-unset = ещё не задана
values-settles = завершает { $promise }
values-was = было { $value }
values-changed = только что изменилось
values-unfold = Развернуть
values-show-change = Показать, где оно изменилось
history-title = История `{ $name }`
history-close = Закрыть историю
history-set = пишет
history-read = читает
history-empty = Код программы это значение не читает и не меняет.
history-incomplete = В списке могут быть не все чтения и записи.

## Promises

cards-region = Промисы
cards-title = Промисы и кто их ждёт
cards-none-yet = Пока ни одного.
cards-none = Сейчас ожидающих нет.
cards-stuck = не завершится
cards-waits-for-ever = застрял
cards-paused = на паузе
cards-waits = ждёт { $names }
cards-heard = есть { $heard } из { $items }
cards-origin = из { $call }

## The output

output-region = Результат
output-title = Прогноз вывода
output-exit = код { $code }
output-waiting = ждёт в poll
output-stopped = остановлен
output-busy = считаем…
output-copy = Скопировать вывод
output-report = Показать весь отчёт Node
output-none = Программа ничего не печатает.
output-pick = Спросить, почему строка вывода { $number } стоит здесь
output-folded =
    ещё { $count } { $count ->
        [one] строка
        [few] строки
       *[other] строк
    }
output-truncated = Анимация обрывается на шаге { $steps }. Вывод показан до конца запуска.
caveat-in-another-order = При другом порядке:
output-node-10 = Node 10 смоделирован ради его порядка тиков и промисов. Библиотеки и форматирование здесь — как в Node 18.
engine-stuck = Программа работала дольше { $seconds } с, поэтому Hexloop остановил её. Измените код, чтобы попробовать снова.
engine-crashed = Движок дал сбой и перезапущен. Это ошибка Hexloop, а не вашей программы: { $message }
engine-unavailable = Не удалось загрузить движок. Проверьте соединение или обновите страницу.
engine-retry = Повторить
engine-raise = Поднять предел до { $value }
findings-show-stuck = Показать, кто кого ждёт
findings-show = Показать в цикле

## Orders and reasons

orders-searching = Ищем другие порядки…
orders-failed = Поиск других порядков не завершился, так что они возможны.
orders-fix = Как это исправить
orders-more = Остальные варианты ({ $count })
orders-underlined = Строки, которые различаются, подчёркнуты.
orders-variants = Вывод отличается:
reasons-invitation = Выберите строку, чтобы узнать, почему она стоит здесь и откуда взялись её значения.
reasons-pick-another = Чтобы спросить о другой паре, отметьте флажком вторую строку.
reasons-show-run = Показать этот запуск
reasons-close = Закрыть объяснение
compare-nothing = Пока код не запускается, сравнивать нечего.
compare-running = Запускаем оба варианта…
compare-searching = Ищем причину…
compare-switch = Выбрать
compare-version =
    { $left ->
        [yes] Версия слева
       *[no] Версия справа
    }
compare-module =
    { $left ->
        [yes] Модуль слева
       *[no] Модуль справа
    }

## Guess first

quiz-title = В каком порядке напечатаются строки?
quiz-how = Перетащите строки или передвиньте их стрелками.
quiz-up = Поднять «{ $text }»
quiz-down = Опустить «{ $text }»
quiz-check = Проверить
quiz-leave = Показать вывод
quiz-retry = Ещё раз
quiz-done = Готово
quiz-right = Верно!
quiz-right-text = Node печатает строки именно в этом порядке.
quiz-right-race = В программе есть гонка, и ваш порядок — один из тех, что может напечатать Node.
quiz-wrong = Не совсем
quiz-no-run = Пока код не запускается, угадывать нечего.
quiz-unfit = Чтобы угадывать, нужна программа, которая печатает от 2 до { $most } строк.

## Requests

requests-title =
    { $count } { $count ->
        [one] настоящий запрос
        [few] настоящих запроса
       *[other] настоящих запросов
    }
requests-held = Без вашего согласия ничего не отправляется. Запрос отправит ваш браузер, без cookie и referrer.
requests-send = Отправить
requests-again = Отправить снова
requests-unsent = не отправлен
requests-in-flight = в пути
requests-answered = { $status } · { $bytes } Б · { $time }
requests-withheld = Браузер не даёт странице задавать эти заголовки, поэтому запрос уйдёт без них: { $headers }.
requests-local-blocked = Либо порт { $port } никто не слушает, либо браузеру нельзя читать ответ. Ваш сервер должен отправлять `Access-Control-Allow-Origin: *`, а браузер может попросить разрешить доступ к локальной сети.
requests-simulated =
    Программа из этой ссылки обращается к { $count ->
        [1] порту
       *[other] портам
    } { $ports } на смоделированной машине. Там никто не слушает, поэтому в соединении отказано.
requests-use-local = Использовать мой сервер
stdin-line = Стандартный ввод
stdin-send = Отправить строку
stdin-end = Завершить ввод
stdin-ended = конец ввода
stdin-clear = Забыть этот ввод
stdin-start = Вводить вручную
visit-method = Метод
visit-port = Порт
visit-path = Путь
visit-body = Тело
visit-send = Отправить запрос
visit-no-reply = Сервер ничего не ответил.
visit-clear = Забыть эти запросы

## The transport and the timeline

transport-region = Управление
transport-first = Начало
transport-back = Назад
transport-play = Пуск
transport-pause = Пауза
transport-step = Шаг
transport-last = Конец
transport-continue = До следующей точки останова
transport-loading = Загружаем движок…
transport-stride = На сколько продвигает один шаг
transport-stride-name =
    { $stride ->
        [event] по событиям
       *[line] по строкам
        [callback] по колбэкам
        [phase] по фазам
        [iteration] по итерациям
    }
transport-speed = Скорость
transport-speed-name = { $speed }×
timeline-title = Шкала времени
timeline-pool = пул потоков
timeline-start = запуск
timeline-iteration = итерация { $number } · { $time }
timeline-later = { $number } · { $time }
timeline-by-call = по вызовам
timeline-by-thread = по потокам
timeline-reads = читает { $name }: { $value }
timeline-zoom-in = Приблизить
timeline-zoom-out = Отдалить
timeline-to-scale = Время в масштабе
timeline-export = Экспорт для Perfetto или DevTools

## Sharing

copy-about = Ссылка хранит файлы, настройки, выбранный порядок, шаг и открытое объяснение. На сервер ничего не отправляется.
copy-about-quiz = Включён режим «Угадать», поэтому ссылка откроется как вопрос, со скрытым выводом. На сервер ничего не отправляется.
copy-link = Скопировать ссылку
copy-markdown = Скопировать как Markdown
copy-trace = Скачать шкалу времени
copy-embed-title = Встроить в страницу
copy-embed = Скопировать код для вставки
copy-embed-plays = Запускать автоматически
copy-embed-quiz = Сначала угадать вывод
copy-by-hand = Скопируйте это вручную
copied-link = Ссылка скопирована
copied-markdown = Markdown скопирован
copied-output = Вывод скопирован
copied-embed = Код для вставки скопирован
picture-title = Картинка для слайда
picture-png = Сохранить шаг в PNG
picture-svg = Сохранить в SVG
picture-gif = Сохранить запуск в GIF
picture-drawing = Рисуем…
picture-saved = Картинка сохранена

## Settings

settings-language = Язык
settings-theme = Тема
settings-theme-name =
    { $theme ->
        [light] Светлая
        [dark] Тёмная
       *[system] Как в системе
    }
settings-run = Эта программа
settings-slack = Допуск, мс
settings-slack-about = Насколько может отклоняться время при поиске других порядков
settings-seed = Зерно случайности
settings-seed-about = Задаёт Math.random, случайные байты и номера портов
settings-limits = Пределы
settings-most = до { $most }
settings-reset = Вернуть значения по умолчанию
settings-limit =
    { $name ->
        [source-bytes] Размер кода, байт
        [statements] Инструкции
        [callbacks] Колбэки
        [timers-after-an-hour] Таймеры после первого часа
        [output-bytes] Вывод, байт
        [memory-megabytes] Память, МБ
        [handles] Ждущие колбэки и открытые дескрипторы
        [threads] Воркеры и дочерние процессы
        [real-millis] Реальное время, мс
        [response-bytes] Один ответ, байт
        [call-depth] Глубина вызовов
        [trace-steps] Шаги анимации
        [search-work] Работа перебора порядков
       *[other] { $name }
    }

## Help

help-about = Наберите или вставьте код для Node.js — весь его вывод появится сразу. Запустите анимацию или идите по шагам и смотрите, как каждый колбэк попадает из своей строки в очередь, а оттуда в стек вызовов и как при этом меняются переменные и промисы. Выберите строку вывода, чтобы узнать, почему она стоит здесь. Код выполняется только в этом браузере.
help-terms = Промис завершается, когда получает значение или ошибку. Тогда всё, что его ждало, встаёт в очередь микрозадач, и Node разбирает её до конца, прежде чем цикл событий пойдёт дальше. Если промису передать другой промис, он следует за ним, и на это уходят два хода очереди: один — чтобы подписаться через `then`, другой — чтобы получить результат, даже если тот давно готов.
help-notes = Чтобы написать свой урок, добавьте комментарии, которые начинаются с `//?`. Каждый появляется, когда выполняется его строка, а комментарий в первой строке служит заголовком. Включите «Угадать», прежде чем делиться, и получится задачка.
help-keys = Клавиатура
key-play = Пуск или пауза. Ctrl+Enter работает и в редакторе.
key-step = Назад, шаг
key-ends = Первый шаг, последний шаг
key-stride = Идти по событиям, строкам, колбэкам, фазам или итерациям
key-breakpoint = Поставить или снять точку останова, как щелчком по номеру строки
key-continue = До следующей точки останова
key-zoom = На шкале времени: приблизить, отдалить, показать всё. Колесо тоже меняет масштаб, а с Shift сдвигает.
key-output = В выводе: перемещаться, перейти к шагу строки, выбрать строку, чтобы спросить «почему»
key-editor = Войти в редактор, выйти из него
key-lessons = Уроки
key-guess = Угадать вывод
key-present = Начать показ крупным шрифтом, закончить показ
key-share = Скопировать ссылку
key-help = Эта справка

## The first visit

welcome-surprise = `add()` уже вызвана, но `count` всё ещё 0. Таймер поставлен первым, а печатает последним.
welcome-how = Нажмите «Пуск» и посмотрите, как так выходит. Выберите строку вывода, чтобы узнать причину. Или вставьте свой код.
welcome-race = Открыть программу с гонкой

## Panes

panes-name =
    { $pane ->
        [code] Код
        [variables] Переменные
        [loop] Цикл событий
        [promises] Промисы
        [result] Вывод
       *[timeline] Шкала времени
    }
panes-edge =
    { $pane ->
        [code] Ширина кода
        [variables] Высота значений
        [loop] Ширина цикла
        [promises] Высота карточек
        [result] Ширина результата
       *[timeline] Высота дорожек
    }
panes-about = Чтобы изменить размер панели, потяните её за край. С клавиатуры: дойдите до края клавишей Tab и нажимайте стрелки.
panes-reset = Вернуть панели как было
panes-internal = Показывать внутренние колбэки Node
panes-internal-about = В них нет вашего кода: это собственные тики и таймеры Node, события сокетов и промежуточные заходы при чтении файла.
